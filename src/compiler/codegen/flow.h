// The shape of a function's machine code: predecessors, dominators, natural loops and estimated frequencies.
#pragma once

#include "codegen/machine.h"
#include "graph/loops.h"

#include <cstdint>

namespace quadc::codegen {

using graph::Loop;
using graph::LoopId;
using graph::whole_function;

/// Puts an empty block on every edge from a Branch or a TableJump to a block with several predecessors, so that code
/// for an edge can go at the end of its source or at the start of its target.
void split_critical_edges(Function& function);

/// The edges that leave the blocks in `function.order`.
graph::FlowGraph flow_graph_of(const Function& function);

/// Sets `function.order` to the reachable blocks in reverse postorder.
void order_reachable_blocks(Function& function);

class Flow {
public:
    /// Sets the blocks' frequencies, and sets `function.order` so that each loop's blocks are together.
    explicit Flow(Function& function);

    const graph::FlowGraph& graph() const { return graph_; }
    std::span<const BlockId> predecessors(BlockId block) const { return graph_.predecessors(block); }
    const graph::Dominators& dominators() const { return dominators_; }
    const Loop& loop(LoopId id) const { return nest_.loops()[id]; }

    /// How many times a loop is assumed to run, each time that it is entered.
    float trips_of(LoopId id) const { return trips_[id]; }

    /// Whether every edge that goes backward in the function's order goes to the header of a loop around it.
    bool is_structured() const { return nest_.is_structured(); }

    /// The innermost loop around a block. A loop nested deeper than `max_weighted_depth` counts as part of its parent.
    LoopId loop_of(BlockId block) const { return nest_.loop_of(block); }

    /// The loop at that depth around a block, or no id if the block is not so deep.
    LoopId loop_at(BlockId block, int depth) const;
    bool is_in(BlockId block, LoopId id) const { return nest_.contains(id, block); }

private:
    /// What lies at the end of an edge, past any blocks that only jump.
    enum class Destination : std::uint8_t {
        Other,
        Loop,     ///< an inner loop that has no other way in
        Fallback, ///< an inner loop with several ways in, such as the original of an unrolled loop
        Guard,    ///< a branch that may go to a Fallback
    };

    Destination destination_of(const Function& function, BlockId source, BlockId target, bool seeks_guard = true) const;
    double chance_of_first_target(const Function& function, BlockId id) const;
    void shorten_recursive_loops(Function& function);

    graph::FlowGraph graph_;
    graph::Dominators dominators_;
    graph::LoopNest nest_;
    IdVector<LoopId, float> trips_;
};

} // namespace quadc::codegen
