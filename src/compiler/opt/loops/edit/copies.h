// The two ways in which passes copy a loop: as an alternative version (loop versioning), and as a chain of iterations
// (unrolling). Both take the function out of SSA form, as copy_blocks does.
#pragma once

#include "opt/edit/blocks.h"

namespace quadc::opt {

/// A branch on integers that has no targets yet.
Quad make_guard(Operand left, Relation relation, Operand right, Offset position);

/// Makes a preheader go to the first of two headers if all the guards hold, and else to the second. The phis of both
/// must have inputs for it. Returns the block that now jumps to the first.
BlockId guard_entry(Function& function, BlockId preheader, std::span<const Quad> guards,
                    std::array<BlockId, 2> headers);

struct Versions {
    BlockId preheader; ///< of the original, behind the guards
    BlockCopies fallback;
};

/// Copies the loop. The original now runs only if all the guards hold, and else the copy does.
Versions add_version(Function& function, const Loop& loop, std::span<const Quad> guards);

/// Keeps the passes that reorder loops away from a loop, or from a copy of it. See Block::is_fallback.
void mark_as_fallback(Function& function, const Loop& loop);
void mark_as_fallback(Function& function, const BlockCopies& copy);

/// What the header's phis take from the latch, in their order.
std::vector<Operand> next_values(const Function& function, const Loop& loop);

/// Gives the phis of a header, or of a copy of one, these inputs for a new predecessor.
void add_inputs(Function& function, Edge edge, std::span<const Operand> values);

/// Makes copies of the loop in which each one's latch goes on to the next one's header. Nothing leads to the first
/// yet, though its phis are ready for the preheader; the last still goes back to its own header.
std::vector<BlockCopies> chain_copies(Function& function, const Loop& loop, int count);

/// Removes a block's phis, and returns them.
std::vector<Quad> take_phis(Block& block);

/// Replaces the test at the end of a back edge, so that its loop runs `count` times and then goes to `exit`.
void limit_iterations(Function& function, BlockId preheader, Edge back, int count, BlockId exit);

/// Where the loop goes when the test in its latch fails.
BlockId latch_exit(const Function& function, const Loop& loop);

} // namespace quadc::opt
