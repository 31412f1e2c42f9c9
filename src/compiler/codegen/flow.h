// The shape of a function's machine code: predecessors, dominators, natural loops and estimated frequencies.
#pragma once

#include "codegen/machine.h"
#include "ir/dominators.h"

namespace quadc::codegen {

using LoopId = Id<struct LoopTag>;

/// The root of the tree of loops, which stands for the whole function.
constexpr LoopId whole_function(0);

struct Loop {
    BlockId header = entry_block;
    LoopId parent{};
    int depth = 0;
    BlockId last{}; ///< in the function's order
    float entry_frequency = 1;
};

/// Puts an empty block on every edge from a Branch to a block with several predecessors, so that code for an edge
/// can go at the end of its source or at the start of its target.
void split_critical_edges(Function& function);

/// The predecessors of the blocks in `function.order`, once for each edge.
IdVector<BlockId, std::vector<BlockId>> find_predecessors(const Function& function);

/// Sets `function.order` to the reachable blocks in reverse postorder.
void order_reachable_blocks(Function& function);

class Flow {
public:
    /// The blocks must be in reverse postorder. Sets their frequencies, and brings each loop's blocks together.
    explicit Flow(Function& function);

    const std::vector<BlockId>& predecessors(BlockId block) const { return predecessors_[block]; }
    const ir::Dominators& dominators() const { return dominators_; }
    const Loop& loop(LoopId id) const { return loops_[id]; }

    /// Whether every edge that goes backward in the function's order goes to the header of a loop around it.
    bool is_structured() const { return is_structured_; }

    /// The innermost loop around a block. Loops nested absurdly deep count as part of their parent.
    LoopId loop_of(BlockId block) const { return loop_of_[block]; }

    /// The loop at that depth around a block, or no id if the block is not so deep.
    LoopId loop_at(BlockId block, int depth) const;
    bool is_in(BlockId block, LoopId id) const { return loop_at(block, loops_[id].depth) == id; }

private:
    void find_loops(const Function& function);
    void number_loop_depths();
    void gather_loops(Function& function);
    void estimate_frequencies(Function& function);
    float chance_of_first_target(const Function& function, BlockId id, const IdVector<LoopId, int>& exits) const;

    IdVector<BlockId, std::vector<BlockId>> predecessors_;
    ir::Dominators dominators_;
    IdVector<LoopId, Loop> loops_;
    IdVector<BlockId, LoopId> loop_of_;
    bool is_structured_ = true;
};

} // namespace quadc::codegen
