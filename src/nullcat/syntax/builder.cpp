// Makes the nodes of NullCat's syntax tree, and refuses nesting past the limit.
#include "nullcat/syntax/builder.h"

#include "support/limits.h"

namespace quadc::nullcat {
namespace {

struct NodeFacts {
    std::string_view name;
    bool nests;
};

constexpr NodeFacts node_facts[] = {
#define NODE(kind, nests) {#kind, nests},
#include "nullcat/syntax/nodes.def"
#undef NODE
};

} // namespace

std::string_view name_of(NodeKind kind) {
    return node_facts[static_cast<std::size_t>(kind)].name;
}

NodeId TreeBuilder::named(NodeKind kind, Range range, Range word, Parts parts) {
    const NodeId made = tree_.nodes.add({.kind = kind, .range = range, .word = word});
    tree_.nodes[made].parts.reserve(parts.size());
    for (const NodeId part : parts) {
        add_part(made, part);
    }
    return made;
}

NodeId TreeBuilder::declaration(NodeKind kind, Range range, Range name, Parts parts) {
    const NodeId made = named(kind, range, name, {NodeId()});
    for (const NodeId part : parts) {
        add_part(made, part);
    }
    return made;
}

NodeId TreeBuilder::marked(NodeId marks, NodeId declaration) {
    tree_.nodes[declaration].parts.front() = marks;
    return declaration;
}

NodeId TreeBuilder::append(NodeId list, Range range, NodeId element) {
    if (!list) {
        list = node(NodeKind::List, range, {});
    }
    if (element) {
        add_part(list, element);
    }
    tree_.nodes[list].range = range;
    return list;
}

NodeId TreeBuilder::chain(NodeKind kind, NodeId left, Range spelling, NodeId right) {
    return lengthen(kind, left, {leaf(NodeKind::Operator, spelling), right});
}

NodeId TreeBuilder::postfix(NodeId left, NodeId step) {
    return lengthen(NodeKind::Postfix, left, {step});
}

NodeId TreeBuilder::block(Range range, NodeId statements) {
    Node& made = tree_.nodes[statements];
    made.kind = NodeKind::Block;
    made.range = range;
    deepen(made, made.depth);
    return statements;
}

NodeId TreeBuilder::finish(NodeId items) {
    tree_.nodes[items].kind = NodeKind::File;
    tree_.root = items;
    return items;
}

void TreeBuilder::add_part(NodeId parent, NodeId part) {
    tree_.nodes[parent].parts.push_back(part);
    if (part) {
        deepen(tree_.nodes[parent], tree_.nodes[part].depth);
    }
}

void TreeBuilder::deepen(Node& node, int depth_of_part) {
    const int depth = depth_of_part + (node_facts[static_cast<std::size_t>(node.kind)].nests ? 1 : 0);
    if (depth > limits::nesting) {
        throw NestedTooDeeply{node.range};
    }
    node.depth = std::max(node.depth, static_cast<std::uint16_t>(depth));
}

NodeId TreeBuilder::lengthen(NodeKind kind, NodeId left, Parts parts) {
    const NodeId made = tree_.kind(left) == kind ? left : node(kind, tree_.range(left), {left});
    for (const NodeId part : parts) {
        add_part(made, part);
        tree_.nodes[made].range.end = tree_.range(part).end;
    }
    return made;
}

} // namespace quadc::nullcat
