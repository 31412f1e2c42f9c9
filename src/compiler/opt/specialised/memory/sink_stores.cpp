// Moves stores into local arrays down past a branch, if one of its ways returns without reading any such array.
// A function that fills its arrays and then tests for its base case so fills them only when it needs them.
#include "opt/edit/blocks.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

bool may_point_into_frame(Context& context, Operand pointer) {
    const Operand root = root_of(pointer, context.function, context.definitions());
    return root.is_none() || root.is_local();
}

bool is_frame_store(Context& context, const Quad& quad) {
    return quad.op == Op::Store && root_of(quad.arg1, context.function, context.definitions()).is_local();
}

/// Whether the quadruple might use the frame, other than by a store that can move too.
bool is_barrier(Context& context, const Quad& quad) {
    if (quad.op != Op::Call) {
        return is_access(quad) && !is_frame_store(context, quad) && may_point_into_frame(context, quad.arg1);
    }
    const Summary& summary = context.summary_of(quad);
    return summary.reads.is_everything || summary.writes.is_everything ||
           std::ranges::any_of(context.function.arguments(quad), [&](Operand argument) {
               return context.function.type_of(argument) == Type::Ptr && may_point_into_frame(context, argument);
           });
}

/// The blocks from which every path returns without a barrier. No block of a loop is among them.
IdVector<BlockId, bool> find_ways_out(Context& context) {
    IdVector<BlockId, bool> is_way_out(context.function.blocks.size());
    for (std::size_t index = is_way_out.size(); index-- > 0;) {
        const Block& block = context.function.blocks[BlockId(index)];
        is_way_out[BlockId(index)] =
            std::ranges::all_of(block.successors(), [&](BlockId next) -> bool { return is_way_out[next]; }) &&
            std::ranges::none_of(block.quads, [&](const Quad& quad) { return is_barrier(context, quad); });
    }
    return is_way_out;
}

} // namespace

Change sink_stores(Context& context) {
    Function& function = context.function;
    if (function.locals.empty()) {
        return Change::None;
    }
    const IdVector<BlockId, bool> is_way_out = find_ways_out(context);
    std::int64_t moves_left = 4 * std::int64_t{size_of(function)};
    bool has_changed = false;
    for (const BlockId id : function.blocks.ids()) {
        const auto [first, second] = function.blocks[id].targets;
        if (!second || is_way_out[first] == is_way_out[second] || moves_left < 0) {
            continue;
        }
        const BlockId onward = is_way_out[first] ? second : first;
        if (context.flow().predecessors(onward).size() > 1) {
            continue;
        }
        std::vector<Quad>& quads = function.blocks[id].quads;
        const auto start =
            std::find_if(quads.rbegin(), quads.rend(), [&](const Quad& quad) { return is_barrier(context, quad); });
        const auto stores = std::stable_partition(start.base(), quads.end(),
                                                  [&](const Quad& quad) { return !is_frame_store(context, quad); });
        if (stores != quads.end()) {
            context.program.remark(stores->position, "delayed the stores into local arrays until after a way out");
            insert_after_phis(function.blocks[onward], {stores, quads.end()});
            moves_left -= quads.end() - stores;
            quads.erase(stores, quads.end());
            has_changed = true;
        }
    }
    return change_if(has_changed);
}

} // namespace quadc::opt
