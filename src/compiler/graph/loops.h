// The natural loops of a flow graph, and how they nest (Dragon book, section 9.6.6).
//
// A back edge goes to a block that dominates its source; that block is a header. The header's loop is the header and
// all the blocks that reach one of its back edges without passing through it.
#pragma once

#include "graph/dominators.h"

#include <climits>

namespace quadc::graph {

/// Loops are numbered in the order of their headers in `LoopNest::order`, so each comes before the loops inside it.
using LoopId = Id<struct LoopTag>;

/// The root of the tree of loops, which stands for the whole function.
constexpr LoopId whole_function(0);

struct Loop {
    BlockId header = entry_block;
    LoopId parent{};
    int depth = 0;  ///< 1 for an outermost loop
    BlockId last{}; ///< in `LoopNest::order`
};

class LoopNest {
public:
    /// A loop that is nested deeper than `max_depth` counts as part of its parent.
    LoopNest(const FlowGraph& graph, const Dominators& dominators, int max_depth = INT_MAX);

    const IdVector<LoopId, Loop>& loops() const { return loops_; }

    /// The innermost loop around a block.
    LoopId loop_of(BlockId block) const { return loop_of_[block]; }
    bool is_header(BlockId block) const { return block != entry_block && loops_[loop_of_[block]].header == block; }
    bool contains(LoopId loop, BlockId block) const {
        return position_[loops_[loop].header] <= position_[block] && position_[block] <= position_[loops_[loop].last];
    }

    /// The reachable blocks in reverse postorder, except that each header is followed at once by the rest of its loop.
    const std::vector<BlockId>& order() const { return order_; }
    std::uint32_t position(BlockId block) const { return position_[block]; }

    /// Whether every edge that goes backward in `order` goes to the header of a loop around it. That is so exactly if
    /// the graph is reducible (section 9.6.4) and no loop is nested deeper than `max_depth`.
    bool is_structured() const { return is_structured_; }

private:
    void find_last_blocks();

    IdVector<LoopId, Loop> loops_;
    IdVector<BlockId, LoopId> loop_of_;
    std::vector<BlockId> order_;
    IdVector<BlockId, std::uint32_t> position_;
    bool is_structured_ = true;
};

} // namespace quadc::graph
