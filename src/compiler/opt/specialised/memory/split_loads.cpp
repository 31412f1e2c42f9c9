// Partial-redundancy elimination for loads. After `if (a[j] < a[i]) i = j`, each path has already loaded `a[i]` under
// another name. Where that is so on at least half the edges into a join, the load moves up onto the other edges.
//
// The rewrite is legal when the join is no loop header, no store or call comes before the load in its block, and its
// base and index are phis of the block or are computed before it. An earlier value is reused only if no store or call
// follows its load. Each new load is on an edge of its own, so it runs only where the old one did.
#include "opt/edit/blocks.h"
#include "opt/passes.h"
#include "opt/specialised/memory/recent_values.h"

namespace quadc::opt {
namespace {

struct SplitLoad {
    BlockId block;
    std::vector<std::pair<BlockId, Quad>> replacements{}; ///< for each predecessor, a copy or a load
};

std::optional<SplitLoad> plan_split_load(Context& context, BlockId block, const Quad& load) {
    SplitLoad split{block};
    std::size_t at_hand = 0;
    for (const BlockId predecessor : context.flow().predecessors(block)) {
        Quad earlier = load;
        earlier.arg1 = context.value_on_edge(load.arg1, {predecessor, block});
        earlier.arg2 = context.value_on_edge(load.arg2, {predecessor, block});
        if (earlier.arg1.is_none() || earlier.arg2.is_none()) {
            return std::nullopt;
        }
        if (const Operand value = recent_value(context, earlier, predecessor); !value.is_none()) {
            set_copy(earlier, value);
            ++at_hand;
        }
        split.replacements.emplace_back(predecessor, earlier);
    }
    return 2 * at_hand >= split.replacements.size() ? std::optional(split) : std::nullopt;
}

/// Only the loads before the block's first write can move up.
std::optional<SplitLoad> find_split_load(Context& context, BlockId block) {
    int tries_left = 4;
    for (const Quad& quad : context.function.blocks[block].quads) {
        if (may_write(quad) || (quad.op == Op::Load && tries_left-- == 0)) {
            break;
        }
        if (auto split = quad.op == Op::Load ? plan_split_load(context, block, quad) : std::nullopt) {
            return split;
        }
    }
    return std::nullopt;
}

} // namespace

Change split_loads(Context& context) {
    Function& function = context.function;
    const Flow& flow = context.flow();
    std::vector<SplitLoad> splits;
    for (const BlockId block : function.blocks.ids()) {
        const bool is_join = flow.is_reducible() && flow.predecessors(block).size() > 1 && !flow.is_header(block);
        if (auto split = is_join ? find_split_load(context, block) : std::nullopt) {
            splits.push_back(std::move(*split));
        }
    }
    for (const SplitLoad& split : splits) {
        const Quad& first = split.replacements.front().second;
        context.program.remark(first.position, "kept this load only on the paths that do not have its value");
        std::erase_if(function.blocks[split.block].quads,
                      [&](const Quad& quad) { return quad.defined() == first.defined(); });
        for (const auto& [predecessor, quad] : split.replacements) {
            insert_before_terminator(function.blocks[split_edge(function, {predecessor, split.block})], {&quad, 1});
        }
        function.is_ssa = false;
    }
    return change_if(!splits.empty(), Change::Flow);
}

} // namespace quadc::opt
