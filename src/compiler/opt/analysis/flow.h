// The predecessors, dominators and natural loops of a function whose blocks are arranged as edit/arrange.h describes.
#pragma once

#include "graph/loops.h"
#include "opt/vocabulary.h"
#include "support/groups.h"

namespace quadc::opt {

using LoopId = Id<struct LoopTag>;

/// Consecutive blocks, for a range-based loop.
struct BlockRange {
    BlockId first;
    BlockId last;

    IdRange<BlockId>::Iterator begin() const { return {first.index()}; }
    IdRange<BlockId>::Iterator end() const { return {last.index() + std::size_t{1}}; }
    bool contains(BlockId block) const { return first <= block && block <= last; }
};

/// The blocks from a header to the latch, which has the one edge back to it.
struct Loop {
    BlockId header;
    BlockId latch;
    LoopId parent{};
    int depth = 1;  ///< 1 for an outermost loop
    int height = 1; ///< 1 for an innermost loop

    BlockId preheader() const { return BlockId(header.index() - 1); }
    BlockRange blocks() const { return {header, latch}; }
    bool contains(BlockId block) const { return blocks().contains(block); }
    bool overlaps(const Loop& other) const { return contains(other.header) || other.contains(header); }
    bool is_innermost() const { return height == 1; }

    /// Passes that scan a whole loop take only shallow ones, so that each block is scanned only a few times.
    bool is_shallow() const { return height <= 8; }
};

class Flow {
public:
    Flow() = default;

    /// If the graph is reducible, its blocks must have been renumbered in the order of the nest.
    Flow(graph::FlowGraph graph, graph::Dominators dominators, const graph::LoopNest& nest);

    const graph::FlowGraph& graph() const { return graph_; }
    const graph::Dominators& dominators() const { return dominators_; }
    std::span<const BlockId> predecessors(BlockId block) const { return graph_.predecessors(block); }

    /// False if some cycle has two entries, which only a goto can cause. Such a function is given no loops.
    bool is_reducible() const { return is_reducible_; }

    /// In the order of their headers, so each before the loops inside it.
    const IdVector<LoopId, Loop>& loops() const { return loops_; }
    std::vector<Loop> loops_outside_in() const { return {loops_.begin(), loops_.end()}; }
    std::vector<Loop> loops_inside_out() const;

    /// The innermost loop around a block, or no id.
    LoopId loop_of(BlockId block) const { return loop_of_[block]; }
    int depth(BlockId block) const { return loop_of_[block] ? loops_[loop_of_[block]].depth : 0; }
    bool is_header(BlockId block) const { return loop_of_[block] && loops_[loop_of_[block]].header == block; }
    bool is_latch(BlockId block) const { return loop_of_[block] && loops_[loop_of_[block]].latch == block; }

    /// Whether the block is in that loop and in none inside it.
    bool is_directly_in(const Loop& loop, BlockId block) const { return loop_of_[block] == loop_of_[loop.header]; }
    bool leaves_loop(Edge edge) const { return loop_of_[edge.from] && !loops_[loop_of_[edge.from]].contains(edge.to); }

private:
    graph::FlowGraph graph_;
    graph::Dominators dominators_;
    bool is_reducible_ = true;
    IdVector<LoopId, Loop> loops_;
    IdVector<BlockId, LoopId> loop_of_;
};

template <typename Visitor>
void for_each_quad(const Function& function, const Loop& loop, Visitor visit) {
    for (const BlockId block : loop.blocks()) {
        std::ranges::for_each(function.blocks[block].quads, visit);
    }
}

/// The edges that leave a loop, in the order of their sources.
std::vector<Edge> exits_of(const Function& function, const Loop& loop);

int size_of(const Function& function, const Loop& loop);

/// Where remarks about a loop point: at its test, if it has one.
Offset position_of(const Function& function, const Loop& loop);

/// A guess at how often each block runs for one call of its function. It is always positive and finite.
IdVector<BlockId, double> estimate_frequencies(const Flow& flow);

} // namespace quadc::opt
