// Iterated dominance frontiers, which say where a variable needs phis. The frontiers of single blocks are never stored,
// because together they can be quadratic in the size of the function.
#pragma once

#include "graph/dominators.h"

#include <functional>
#include <optional>

namespace quadc::graph {

class DominanceFrontiers {
public:
    DominanceFrontiers(const FlowGraph& graph, const Dominators& dominators);

    /// The iterated dominance frontier of the blocks. A block that `is_wanted` rejects is neither listed nor followed.
    /// Each edge that is examined takes one from `budget`. If that becomes negative, the result is incomplete.
    std::vector<BlockId> iterated(std::span<const BlockId> blocks, const std::function<bool(BlockId)>& is_wanted,
                                  std::int64_t& budget);

private:
    /// Consecutive elements of `targets_`, from `begin` up to but not including `end`.
    struct EdgeRange {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    std::optional<std::size_t> find_edge(EdgeRange wanted, int max_depth, std::size_t node, EdgeRange covered) const;
    void set_depth(std::size_t edge, int depth);

    const Dominators& dominators_;
    std::vector<BlockId> targets_; ///< of the join edges, sorted by their sources in the dominator tree's preorder
    IdVector<BlockId, EdgeRange> edges_; ///< the join edges that start in each block's subtree
    std::size_t leaf_count_ = 0;
    /// A segment tree. Leaf i is the depth of `targets_[i]`, and the children of node n are 2n and 2n + 1.
    std::vector<int> least_depths_;
    IdVector<BlockId, bool> is_listed_;
};

} // namespace quadc::graph
