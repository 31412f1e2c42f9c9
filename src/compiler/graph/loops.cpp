// Constructs each natural loop by a backward search from its back edges (Dragon book, algorithm 9.46). Inner loops are
// found first, and a later search steps over each as one node, so the time is nearly linear however deep they nest.
#include "graph/loops.h"

#include "support/disjoint_sets.h"

#include <utility>

namespace quadc::graph {
namespace {

struct Membership {
    bool is_header = false;
    BlockId enclosing = entry_block; ///< the header of the innermost loop around the block, other than its own loop
};

IdVector<BlockId, Membership> find_natural_loops(const FlowGraph& graph, const Dominators& dominators) {
    IdVector<BlockId, Membership> blocks(graph.size());
    DisjointSets<BlockId> collapsed(graph.size()); // a header represents all that has been found of its loop
    std::vector<BlockId> pending;
    for (const BlockId header : graph.depth_first_tree().postorder) {
        for (const BlockId source : graph.predecessors(header)) {
            if (dominators.dominates(header, source)) {
                blocks[header].is_header = true;
                pending.push_back(source);
            }
        }
        while (!pending.empty()) {
            const BlockId block = collapsed.find(pending.back());
            pending.pop_back();
            if (block != header && dominators.is_reachable(block)) {
                blocks[block].enclosing = header;
                collapsed.unite(header, block);
                pending.insert(pending.end(), graph.predecessors(block).begin(), graph.predecessors(block).end());
            }
        }
    }
    return blocks;
}

/// A preorder of the tree in which each block hangs from its enclosing header.
std::vector<BlockId> nested_order(const FlowGraph& graph, const IdVector<BlockId, Membership>& blocks) {
    std::vector<std::pair<BlockId, BlockId>> pairs;
    pairs.reserve(graph.size());
    for (const BlockId block : graph.depth_first_tree().postorder) { // the search below takes the last one first
        pairs.emplace_back(blocks[block].enclosing, block);
    }
    const Groups<BlockId, BlockId> members(graph.size(), pairs);
    const auto members_of = [&](BlockId header) { return members[header]; };
    return search_depth_first(graph.size(), std::vector{entry_block}, members_of).preorder;
}

} // namespace

LoopNest::LoopNest(const FlowGraph& graph, const Dominators& dominators, int max_depth)
    : loops_(1), loop_of_(graph.size(), whole_function), position_(graph.size()) {
    const IdVector<BlockId, Membership> blocks = find_natural_loops(graph, dominators);
    order_ = nested_order(graph, blocks);
    std::uint32_t position = 0;
    for (const BlockId block : order_) {
        const LoopId around = loop_of_[blocks[block].enclosing];
        const int depth = loops_[around].depth;
        const bool starts_loop = blocks[block].is_header && depth < max_depth;
        loop_of_[block] = starts_loop ? loops_.add({block, around, depth + 1}) : around;
        position_[block] = position++;
    }
    find_last_blocks();
    for (const BlockId block : order_) {
        for (const BlockId successor : graph.successors(block)) {
            if (position_[successor] <= position_[block]) {
                is_structured_ &= is_header(successor) && contains(loop_of_[successor], block);
            }
        }
    }
}

void LoopNest::find_last_blocks() {
    for (auto block = order_.rbegin(); block != order_.rend(); ++block) {
        for (LoopId loop = loop_of_[*block]; loop && !loops_[loop].last; loop = loops_[loop].parent) {
            loops_[loop].last = *block;
        }
    }
}

} // namespace quadc::graph
