// A flow graph without the code in its blocks (Dragon book, section 8.4.3). The algorithms of this folder work on it,
// so that they serve both quadruples and machine instructions.
#pragma once

#include "graph/depth_first.h"
#include "support/groups.h"
#include "support/id.h"

#include <array>
#include <span>
#include <vector>

namespace quadc::graph {

using BlockId = Id<struct BlockTag>;

/// Where a function starts. Nothing jumps to it.
constexpr BlockId entry_block(0);

/// Where a block goes: nowhere for a return, to one block for a jump, and to two (perhaps the same) for a branch.
using Targets = std::array<BlockId, 2>;

class FlowGraph {
public:
    FlowGraph() = default;

    /// Machine code also has blocks that jump through a table. Such a block has no `targets`. Its successors are the
    /// table's entries, of which there are at least three, and several of which may be the same.
    explicit FlowGraph(IdVector<BlockId, Targets> targets, Groups<BlockId, BlockId> tables = {});

    std::size_t size() const { return targets_.size(); }
    IdRange<BlockId> blocks() const { return targets_.ids(); }
    std::span<const BlockId> successors(BlockId block) const {
        const Targets& targets = targets_[block];
        return targets[0] ? std::span(targets.data(), targets[1] ? 2 : 1) : tables_[block];
    }

    /// Each once, in rising order. Unreachable blocks are included.
    std::span<const BlockId> predecessors(BlockId block) const { return predecessors_[block]; }

    bool is_reachable(BlockId block) const { return block == entry_block || tree_.parent[block]; }
    const DepthFirstTree<BlockId>& depth_first_tree() const { return tree_; }

    /// The reachable blocks, each before its successors except along retreating edges. The Dragon book calls this
    /// depth-first order.
    std::vector<BlockId> reverse_postorder() const { return {tree_.postorder.rbegin(), tree_.postorder.rend()}; }

private:
    IdVector<BlockId, Targets> targets_;
    Groups<BlockId, BlockId> tables_;
    Groups<BlockId, BlockId> predecessors_;
    DepthFirstTree<BlockId> tree_;
};

} // namespace quadc::graph
