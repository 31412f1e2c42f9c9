// Partial dead-store elimination for statements such as `a[i] = max(a[i], x)`. The stored value is a phi, and on some
// edge it is the value that was loaded from the same element. The store moves up onto the other edges.
//
// The rewrite is legal when the join is no loop header, no load, store or call comes before the store in its block, and
// its base and index are computed before the block. On an edge that loses the store, no store or call follows the load.
#include "opt/edit/blocks.h"
#include "opt/memory/recent_values.h"
#include "opt/passes.h"
#include "support/lists.h"

namespace quadc::opt {
namespace {

struct SplitStore {
    BlockId block;
    Quad store;
    std::vector<PhiInput> changing{}; ///< the inputs that still need it
};

/// Only a block's first use of memory is considered, since it has nothing to pass on its way up.
std::optional<SplitStore> find_splittable(Context& context, BlockId block) {
    const std::vector<Quad>& quads = context.function.blocks[block].quads;
    const auto store = std::ranges::find_if(quads, [](const Quad& quad) { return is_access(quad) || may_write(quad); });
    if (store == quads.end() || store->op != Op::Store || context.flow().is_header(block)) {
        return std::nullopt;
    }
    const Quad phi = context.definitions().of(store->result);
    if (phi.op != Op::Phi || context.definitions().block(store->result) != block) {
        return std::nullopt;
    }
    if (context.definitions().block(store->arg1) == block || context.definitions().block(store->arg2) == block) {
        return std::nullopt;
    }
    const auto changes = [&](const PhiInput& input) {
        return recent_value(context, *store, input.from) != input.value;
    };
    const SplitStore split{block, *store, filtered(context.function.phi_inputs(phi), changes)};
    return split.changing.size() < context.function.phi_inputs(phi).size() ? std::optional(split) : std::nullopt;
}

} // namespace

Change split_stores(Context& context) {
    Function& function = context.function;
    std::vector<SplitStore> splits;
    for (const BlockId block : function.blocks.ids()) {
        if (auto split = context.flow().is_reducible() ? find_splittable(context, block) : std::nullopt) {
            splits.push_back(std::move(*split));
        }
    }
    for (SplitStore& split : splits) {
        context.program.remark(split.store.position, "kept this store only on the paths where it changes the element");
        std::vector<Quad>& quads = function.blocks[split.block].quads;
        quads.erase(std::ranges::find(quads, Op::Store, &Quad::op));
        for (const PhiInput& input : split.changing) {
            split.store.result = input.value;
            const BlockId place = split_edge(function, {input.from, split.block});
            insert_before_terminator(function.blocks[place], {&split.store, 1});
        }
    }
    return change_if(!splits.empty(), Change::Flow);
}

} // namespace quadc::opt
