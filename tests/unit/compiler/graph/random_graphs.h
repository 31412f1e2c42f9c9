// Small flow graphs for tests, and reachability, in terms of which the tests state the textbook's definitions.
#pragma once

#include "graph/flow_graph.h"

#include <algorithm>
#include <random>

namespace quadc::graph::testing {

/// Each row lists the successors of one block.
inline FlowGraph graph_of(const std::vector<std::vector<std::size_t>>& rows) {
    IdVector<BlockId, Targets> blocks;
    for (const std::vector<std::size_t>& row : rows) {
        Targets targets{};
        std::ranges::transform(row, targets.begin(), [](std::size_t target) { return BlockId(target); });
        blocks.add(targets);
    }
    return FlowGraph(std::move(blocks));
}

/// It may be irreducible, and may have unreachable blocks, self-loops and branches whose two targets are the same.
inline FlowGraph random_graph(unsigned seed) {
    std::mt19937 random(seed);
    std::vector<std::vector<std::size_t>> rows(2 + random() % 12);
    for (std::size_t block = 0; block < rows.size(); ++block) {
        rows[block].resize(std::min<std::size_t>(random() % 8, 2));
        for (std::size_t& target : rows[block]) {
            const bool falls_through = block + 1 < rows.size() && random() % 2 == 0;
            target = falls_through ? block + 1 : 1 + random() % (rows.size() - 1);
        }
    }
    return graph_of(rows);
}

/// The blocks that some path from `start` reaches without entering `avoided`.
inline IdVector<BlockId, bool> reachable(const FlowGraph& graph, BlockId start, BlockId avoided = {}) {
    IdVector<BlockId, bool> reached(graph.size());
    std::vector<BlockId> pending{start};
    while (!pending.empty()) {
        const BlockId block = pending.back();
        pending.pop_back();
        if (block != avoided && !reached[block]) {
            reached[block] = true;
            pending.insert(pending.end(), graph.successors(block).begin(), graph.successors(block).end());
        }
    }
    return reached;
}

inline bool has_edge(const FlowGraph& graph, BlockId from, BlockId to) {
    return std::ranges::count(graph.successors(from), to) > 0;
}

} // namespace quadc::graph::testing
