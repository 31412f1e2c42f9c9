// What the grammar's actions call. The builder counts nesting, so that later stages may walk the tree by recursion.
#pragma once

#include "nullcat/syntax/tree.h"

#include <initializer_list>

namespace quadc::nullcat {

/// Thrown where a program nests deeper than limits::nesting.
struct NestedTooDeeply {
    Range range;
};

class TreeBuilder {
public:
    using Parts = std::initializer_list<NodeId>;

    explicit TreeBuilder(Tree& tree) : tree_(tree) {}

    NodeId node(NodeKind kind, Range range, Parts parts) { return named(kind, range, {}, parts); }
    NodeId leaf(NodeKind kind, Range word) { return named(kind, word, word, {}); }
    NodeId named(NodeKind kind, Range range, Range word, Parts parts);

    /// A node whose first part is kept free for `marked` to fill.
    NodeId declaration(NodeKind kind, Range range, Range name, Parts parts);
    NodeId marked(NodeId marks, NodeId declaration);

    /// An absent element is left out, and an absent list is made.
    NodeId list(Range range, NodeId element) { return append({}, range, element); }
    NodeId append(NodeId list, Range range, NodeId element);

    /// These lengthen `left` if it is already a chain of their kind.
    NodeId chain(NodeKind kind, NodeId left, Range spelling, NodeId right);
    NodeId postfix(NodeId left, NodeId step);

    NodeId block(Range range, NodeId statements);
    NodeId finish(NodeId items);

private:
    void add_part(NodeId parent, NodeId part);
    void deepen(Node& node, int depth_of_part);
    NodeId lengthen(NodeKind kind, NodeId left, Parts parts);

    Tree& tree_;
};

} // namespace quadc::nullcat
