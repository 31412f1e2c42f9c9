// The method of Sreedhar and Gao. A join edge is one whose source is not the immediate dominator of its target. The
// dominance frontier of a block consists of the targets of those join edges that start in its subtree of the dominator
// tree and end no deeper than the block. A segment tree finds each such edge in logarithmic time.
#include "graph/frontiers.h"

#include <algorithm>
#include <bit>
#include <climits>

namespace quadc::graph {

DominanceFrontiers::DominanceFrontiers(const FlowGraph& graph, const Dominators& dominators)
    : dominators_(dominators), edges_(graph.size()), is_listed_(graph.size()) {
    for (const BlockId block : dominators.preorder()) {
        edges_[block].begin = targets_.size();
        std::ranges::copy_if(graph.successors(block), std::back_inserter(targets_),
                             [&](BlockId target) { return dominators.immediate(target) != block; });
        edges_[block].end = targets_.size();
    }
    for (const BlockId block : dominators.preorder()) {
        edges_[block].end = edges_[dominators.subtree(block).back()].end;
    }
    leaf_count_ = std::bit_ceil(targets_.size());
    least_depths_.assign(2 * leaf_count_, INT_MAX);
    for (std::size_t edge = 0; edge < targets_.size(); ++edge) {
        set_depth(edge, dominators.depth(targets_[edge]));
    }
}

std::vector<BlockId> DominanceFrontiers::iterated(std::span<const BlockId> blocks,
                                                  const std::function<bool(BlockId)>& is_wanted, std::int64_t& budget) {
    std::vector<BlockId> frontier;
    std::vector<std::size_t> examined;
    std::vector<BlockId> pending(blocks.begin(), blocks.end());
    while (!pending.empty() && budget >= 0) {
        const auto edge = find_edge(edges_[pending.back()], dominators_.depth(pending.back()), 1, {0, leaf_count_});
        if (!edge) {
            pending.pop_back();
            continue;
        }
        --budget;
        examined.push_back(*edge);
        set_depth(*edge, INT_MAX); // so that it is not found again
        if (const BlockId join = targets_[*edge]; !is_listed_[join] && is_wanted(join)) {
            is_listed_[join] = true;
            frontier.push_back(join);
            pending.push_back(join);
        }
    }
    for (const std::size_t edge : examined) {
        set_depth(edge, dominators_.depth(targets_[edge]));
        is_listed_[targets_[edge]] = false;
    }
    return frontier;
}

/// Searches the part of the segment tree below `node`, whose leaves are the edges `covered`.
std::optional<std::size_t> DominanceFrontiers::find_edge(EdgeRange wanted, int max_depth, std::size_t node,
                                                         EdgeRange covered) const {
    if (least_depths_[node] > max_depth || covered.end <= wanted.begin || wanted.end <= covered.begin) {
        return std::nullopt;
    }
    if (node >= leaf_count_) {
        return covered.begin;
    }
    const std::size_t middle = (covered.begin + covered.end) / 2;
    const auto edge = find_edge(wanted, max_depth, 2 * node, {covered.begin, middle});
    return edge ? edge : find_edge(wanted, max_depth, 2 * node + 1, {middle, covered.end});
}

void DominanceFrontiers::set_depth(std::size_t edge, int depth) {
    std::size_t node = leaf_count_ + edge;
    least_depths_[node] = depth;
    for (node /= 2; node > 0; node /= 2) {
        least_depths_[node] = std::min(least_depths_[2 * node], least_depths_[2 * node + 1]);
    }
}

} // namespace quadc::graph
