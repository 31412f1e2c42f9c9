// Partial dead-store elimination for local arrays: stores move down past a branch, if one side of the branch returns
// without reading any local array. A function that fills its arrays and then tests for its base case then fills them
// only when it needs them.
//
// The rewrite is legal when every path on one side of the branch returns without using the frame, the other side has no
// other predecessor, and the stores pass no timer call and nothing that may use the frame. The stores keep their order.
#include "opt/edit/blocks.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

bool is_frame_store(Context& context, const Quad& quad) {
    return quad.op == Op::Store && root_of(quad.arg1, context.function, context.definitions()).is_local();
}

/// Whether the quadruple is a timer call, or might use the frame other than by a store that can move too.
bool is_barrier(Context& context, const Quad& quad) {
    return context.is_timer_barrier(quad) || (context.aliases().may_use_frame(quad) && !is_frame_store(context, quad));
}

/// The blocks from which every path returns without a barrier. No block of a loop is among them.
IdVector<BlockId, bool> find_early_exits(Context& context) {
    IdVector<BlockId, bool> is_early_exit(context.function.blocks.size());
    for (std::size_t index = is_early_exit.size(); index-- > 0;) {
        const Block& block = context.function.blocks[BlockId(index)];
        is_early_exit[BlockId(index)] =
            std::ranges::all_of(block.successors(), [&](BlockId next) -> bool { return is_early_exit[next]; }) &&
            std::ranges::none_of(block.quads, [&](const Quad& quad) { return is_barrier(context, quad); });
    }
    return is_early_exit;
}

} // namespace

Change sink_stores(Context& context) {
    Function& function = context.function;
    if (function.locals.empty()) {
        return Change::None;
    }
    const IdVector<BlockId, bool> is_early_exit = find_early_exits(context);
    std::int64_t moves_left = 4 * std::int64_t{size_of(function)};
    bool has_changed = false;
    for (const BlockId id : function.blocks.ids()) {
        const auto [first, second] = function.blocks[id].targets;
        if (!second || is_early_exit[first] == is_early_exit[second] || moves_left < 0) {
            continue;
        }
        const BlockId onward = is_early_exit[first] ? second : first;
        if (context.flow().predecessors(onward).size() > 1) {
            continue;
        }
        std::vector<Quad>& quads = function.blocks[id].quads;
        const auto start =
            std::find_if(quads.rbegin(), quads.rend(), [&](const Quad& quad) { return is_barrier(context, quad); });
        const auto stores = std::stable_partition(start.base(), quads.end(),
                                                  [&](const Quad& quad) { return !is_frame_store(context, quad); });
        if (stores != quads.end()) {
            context.program.remark(stores->position,
                                   "delayed the stores into local arrays until after an early return");
            insert_after_phis(function.blocks[onward], {stores, quads.end()});
            moves_left -= quads.end() - stores;
            quads.erase(stores, quads.end());
            has_changed = true;
        }
    }
    return change_if(has_changed);
}

} // namespace quadc::opt
