// Edits of a flow graph. New blocks go at the end, and a phi may keep an input for an edge that was removed. `arrange`
// corrects both once the pass is done.
#pragma once

#include "opt/analysis/flow.h"

namespace quadc::opt {

/// A new block that only jumps. The target's phis are not updated.
BlockId add_jump_block(Function& function, BlockId target, Offset position);

/// Replaces the block's terminator.
void set_jump(Block& block, BlockId target);
void set_branch(Block& block, Relation relation, Type type, Operand left, Operand right,
                std::array<BlockId, 2> targets);

/// Gives the edge another target. No phi is updated.
void redirect(Function& function, Edge edge, BlockId target);

/// Gives a phi an input, in place of any that it had from the same block.
void set_input(Function& function, const Quad& phi, PhiInput input);

/// Gives each phi at the end of the edge an input for a new predecessor, the same as it has for the edge.
void copy_inputs(Function& function, Edge edge, BlockId predecessor);

/// Updates the phis at the end of the edge, which now comes from another block.
void rename_predecessor(Function& function, Edge edge, BlockId predecessor);

/// Leads the edges from some of a block's predecessors through one new block, which is returned.
BlockId gather_edges(Function& function, std::span<const BlockId> sources, BlockId target);
BlockId split_edge(Function& function, Edge edge);

/// The same for several groups of predecessors, in one visit to each phi. Returns the first of the new blocks.
BlockId gather_edge_groups(Function& function, std::span<const std::span<const BlockId>> groups, BlockId target);

/// Moves the quadruples from that index on, none of them a phi, into a new block, to which the old one jumps.
BlockId split_block(Function& function, BlockId block, std::size_t index);

void insert_after_phis(Block& block, std::span<const Quad> quads);
void insert_before_terminator(Block& block, std::span<const Quad> quads);
Quad make_phi(Function& function, TempId result, std::vector<PhiInput> inputs, Offset position);

/// Calls `visit` on each value that a phi of a successor reads at the end of the block.
template <typename Visitor>
void for_each_outgoing_input(Function& function, BlockId block, Visitor visit) {
    for (const BlockId successor : function.blocks[block].successors()) {
        for (const Quad& phi : phis(function.blocks[successor])) {
            visit(input_from(function, phi, block));
        }
    }
}

/// Maps a block to its copy, and one that was not copied to itself.
struct BlockCopies {
    BlockRange originals;
    BlockId first;

    BlockId operator[](BlockId block) const {
        return originals.contains(block) ? BlockId(block.index() - originals.first.index() + first.index()) : block;
    }
};

/// A copy of one of `owner`'s blocks for use in `function`. It names the copies of the blocks that it mentions.
Block clone_block(Function& function, const Function& owner, BlockId original, BlockCopies copies);

/// Copies blocks with the edges among them and out of them. The copies assign the same temporaries, so the function
/// leaves SSA form. It is repaired after the pass, which therefore need not handle the values that are used later.
BlockCopies copy_blocks(Function& function, BlockRange blocks);

} // namespace quadc::opt
