// Presents the loops that graph/loops.h has found as intervals of block numbers, which is how the passes use them.
#include "opt/analysis/flow.h"

#include "graph/frequencies.h"

#include <utility>

namespace quadc::opt {

Flow::Flow(graph::FlowGraph graph, graph::Dominators dominators, const graph::LoopNest& nest)
    : graph_(std::move(graph)), dominators_(std::move(dominators)), is_reducible_(nest.is_structured()),
      loop_of_(graph_.size()) {
    if (!is_reducible_) {
        return;
    }
    // Here the whole function is not a loop, so the others are numbered from 0.
    const auto own_id = [](graph::LoopId id) {
        return id == graph::whole_function ? LoopId() : LoopId(id.index() - 1);
    };
    for (const graph::Loop& loop : nest.loops()) {
        if (loop.parent) {
            const BlockId header(nest.position(loop.header));
            loops_.add({header, BlockId(nest.position(loop.last)), own_id(loop.parent), loop.depth});
        }
    }
    for (const BlockId block : graph_.blocks()) {
        loop_of_[block] = own_id(nest.loop_of(nest.order()[block.index()]));
    }
    for (std::size_t index = loops_.size(); index-- > 0;) {
        if (const Loop& loop = loops_[LoopId(index)]; loop.parent) {
            loops_[loop.parent].height = std::max(loops_[loop.parent].height, loop.height + 1);
        }
    }
}

std::vector<Loop> Flow::loops_inside_out() const {
    std::vector<Loop> loops = loops_outside_in();
    std::ranges::reverse(loops);
    return loops;
}

std::vector<Edge> exits_of(const Function& function, const Loop& loop) {
    std::vector<Edge> exits;
    for (const BlockId block : loop.blocks()) {
        for (const BlockId successor : function.blocks[block].successors()) {
            if (!loop.contains(successor)) {
                exits.push_back({block, successor});
            }
        }
    }
    return exits;
}

int size_of(const Function& function, const Loop& loop) {
    int size = 0;
    for (const BlockId block : loop.blocks()) {
        size += size_of(function.blocks[block]);
    }
    return size;
}

Offset position_of(const Function& function, const Loop& loop) {
    const Quad& last = function.blocks[loop.latch].terminator();
    return (last.op == Op::Branch ? last : function.blocks[loop.header].terminator()).position;
}

IdVector<BlockId, double> estimate_frequencies(const Flow& flow) {
    if (!flow.is_reducible()) {
        return {flow.graph().size(), 1}; // some cycles are not loops, and their blocks must not seem rare
    }
    constexpr double trips = 16;
    const graph::LoopNest nest(flow.graph(), flow.dominators(), graph::max_weighted_depth);
    return graph::estimate_frequencies(flow.graph(), nest, trips, [](BlockId) { return 0.5; });
}

} // namespace quadc::opt
