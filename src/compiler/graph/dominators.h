// The dominator tree of a flow graph (Dragon book, section 9.6.1).
// Block a dominates block b if every path from the entry to b passes through a.
#pragma once

#include "graph/flow_graph.h"

namespace quadc::graph {

class Dominators {
public:
    Dominators() = default;
    explicit Dominators(const FlowGraph& graph);

    bool is_reachable(BlockId block) const { return nodes_[block].size > 0; }

    /// No id for the entry, or for an unreachable block.
    BlockId immediate(BlockId block) const { return nodes_[block].parent; }
    int depth(BlockId block) const { return nodes_[block].depth; }

    /// In constant time. A block dominates itself; unreachable blocks neither dominate nor are dominated.
    bool dominates(BlockId above, BlockId below) const {
        return is_reachable(below) && nodes_[below].number - nodes_[above].number < nodes_[above].size;
    }

    /// The reachable blocks in a preorder of the tree, with siblings in reverse postorder of the flow graph.
    const std::vector<BlockId>& preorder() const { return preorder_; }

    /// The blocks that a block dominates, itself first: a part of `preorder`.
    std::span<const BlockId> subtree(BlockId block) const {
        return std::span(preorder_).subspan(nodes_[block].number, nodes_[block].size);
    }

private:
    struct Node {
        BlockId parent;
        int depth = 0;
        std::uint32_t number = 0; ///< in preorder
        std::uint32_t size = 0;   ///< of the subtree
    };

    IdVector<BlockId, Node> nodes_;
    std::vector<BlockId> preorder_;
};

} // namespace quadc::graph
