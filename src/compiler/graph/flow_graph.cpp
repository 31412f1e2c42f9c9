// Finds the predecessors and the depth-first spanning tree of a flow graph, in linear time.
#include "graph/flow_graph.h"

#include <utility>

namespace quadc::graph {

FlowGraph::FlowGraph(IdVector<BlockId, Targets> targets) : targets_(std::move(targets)) {
    std::vector<std::pair<BlockId, BlockId>> reversed_edges;
    reversed_edges.reserve(2 * size());
    for (const BlockId block : blocks()) {
        const auto [first, second] = targets_[block];
        if (first) {
            reversed_edges.emplace_back(first, block);
        }
        if (second && second != first) {
            reversed_edges.emplace_back(second, block);
        }
    }
    predecessors_ = {size(), reversed_edges};
    if (size() > 0) {
        tree_ = search_depth_first(size(), std::vector{entry_block}, [&](BlockId block) { return successors(block); });
    }
}

std::span<const BlockId> FlowGraph::successors(BlockId block) const {
    const Targets& targets = targets_[block];
    return {targets.data(), targets[1] ? 2U : targets[0] ? 1U : 0U};
}

} // namespace quadc::graph
