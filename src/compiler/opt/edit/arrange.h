// Puts a flow graph into the one shape that every pass may rely on:
//
//  - Every block is reachable, a branch has two different targets, and a phi has just its predecessors' inputs.
//  - Blocks are numbered in a reverse postorder, so a block comes after its dominators.
//  - A loop's blocks are consecutive. Its header has two predecessors: the preheader, which comes just before it and
//    goes nowhere else, and the latch, which is the loop's last block and lies in no inner loop.
//  - An edge that leaves a loop is the only way into its target.
//  - No block has more than `max_predecessors`, so that no phi is long.
//
// An irreducible function is given no loops, so the two rules about loops do not apply to it.
#pragma once

#include "opt/analysis/flow.h"

namespace quadc::opt {

constexpr std::size_t max_predecessors = 16;

Flow arrange(Function& function);

/// Keeps just these blocks, in this order, and drops the phi inputs of edges that are gone.
void reorder_blocks(Function& function, const std::vector<BlockId>& order);

/// Renumbers the temporaries, side lists and locals, dropping those that nothing mentions.
void compact(Function& function);

} // namespace quadc::opt
