// NullCat's syntax tree: nodes in one vector, behind ids. nodes.def gives the parts of each kind of node.
#pragma once

#include "support/id.h"
#include "support/source.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace quadc::nullcat {

using NodeId = Id<struct NodeTag>;

enum class NodeKind : std::uint8_t {
#define NODE(kind, nests) kind,
#include "nullcat/syntax/nodes.def"
#undef NODE
};

std::string_view name_of(NodeKind kind);

constexpr bool is_function_or_variable(NodeKind kind) {
    return kind == NodeKind::Function || kind == NodeKind::Var || kind == NodeKind::Val;
}

struct Node {
    NodeKind kind;
    std::uint16_t depth = 0; ///< the levels of nesting in this node and below it
    Range range{};
    Range word{}; ///< where its name, operator or literal is spelled
    std::vector<NodeId> parts{};
};

/// The source must outlive the tree.
struct Tree {
    const Source* source = nullptr;
    IdVector<NodeId, Node> nodes{};
    NodeId root{};

    NodeKind kind(NodeId node) const { return nodes[node].kind; }
    Range range(NodeId node) const { return nodes[node].range; }
    std::string_view word(NodeId node) const { return source->text(nodes[node].word); }

    /// Where a diagnostic about the node should point: at its word if it has one.
    Range place(NodeId node) const { return word(node).empty() ? range(node) : nodes[node].word; }

    /// All parts of a node. An absent list is an empty one.
    std::span<const NodeId> list(NodeId node) const { return node ? nodes[node].parts : std::span<const NodeId>(); }
    NodeId first(NodeId node) const { return nodes[node].parts.front(); }

    /// The parts of a node that has `Count` of them, for a structured binding.
    template <std::size_t Count>
    std::array<NodeId, Count> parts(NodeId node) const {
        std::array<NodeId, Count> result;
        std::copy_n(nodes[node].parts.begin(), Count, result.begin());
        return result;
    }
};

} // namespace quadc::nullcat
