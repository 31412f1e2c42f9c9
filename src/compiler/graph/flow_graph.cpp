// Finds the predecessors and the depth-first spanning tree of a flow graph, in linear time.
#include "graph/flow_graph.h"

#include <utility>

namespace quadc::graph {

FlowGraph::FlowGraph(IdVector<BlockId, Targets> targets, Groups<BlockId, BlockId> tables)
    : targets_(std::move(targets)), tables_(std::move(tables)) {
    std::vector<std::pair<BlockId, BlockId>> reversed_edges;
    reversed_edges.reserve(2 * size());
    IdVector<BlockId, BlockId> latest_predecessor(size());
    for (const BlockId block : blocks()) {
        for (const BlockId successor : successors(block)) {
            if (std::exchange(latest_predecessor[successor], block) != block) {
                reversed_edges.emplace_back(successor, block);
            }
        }
    }
    predecessors_ = {size(), reversed_edges};
    if (size() > 0) {
        tree_ = search_depth_first(size(), std::vector{entry_block}, [&](BlockId block) { return successors(block); });
    }
}

} // namespace quadc::graph
