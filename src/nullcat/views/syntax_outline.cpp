// Shows a file's syntax tree as an outline.
#include "nullcat/views/views.h"

#include "support/text.h"

namespace quadc::nullcat {
namespace {

class SyntaxOutliner {
public:
    explicit SyntaxOutliner(const SourceFile& file) : file_(file), tree_(file.tree) {}

    Outline outline() {
        outline_.root = visit(tree_.root);
        return std::move(outline_);
    }

private:
    OutlineId visit(NodeId node) {
        OutlineNode made{std::string(name_of(tree_.kind(node))), std::string(tree_.word(node)), tree_.range(node)};
        std::span<const NodeId> parts = tree_.list(node);
        if (begins_with_path(tree_.kind(node))) {
            made.detail += joined(tree_.list(parts.front()), ".", [&](NodeId name) { return tree_.word(name); });
            parts = parts.subspan(1);
        }
        if (const TypeRef type = file_.node_types[node]; type != nullptr && !type->is(TypeKind::Void)) {
            made.detail.append(made.detail.empty() ? ": " : " : ").append(to_string(type));
        }
        add_children(made, parts);
        return outline_.nodes.add(std::move(made));
    }

    /// A list's elements stand directly under the node that has the list.
    void add_children(OutlineNode& parent, std::span<const NodeId> parts) {
        for (const NodeId part : parts) {
            if (part && tree_.kind(part) == NodeKind::List) {
                add_children(parent, tree_.list(part));
            } else if (part) {
                parent.children.push_back(visit(part));
            }
        }
    }

    static bool begins_with_path(NodeKind kind) {
        return kind == NodeKind::Using || kind == NodeKind::UsingAll || kind == NodeKind::Mark ||
               kind == NodeKind::TypeName;
    }

    const SourceFile& file_;
    const Tree& tree_;
    Outline outline_;
};

} // namespace

Outline syntax_outline(const SourceFile& file) {
    return SyntaxOutliner(file).outline();
}

} // namespace quadc::nullcat
