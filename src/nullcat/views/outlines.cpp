// Shows a file's syntax tree and its symbols as outlines.
#include "nullcat/views/views.h"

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
            for (const NodeId name : tree_.list(parts.front())) {
                made.detail.append(made.detail.empty() ? "" : ".").append(tree_.word(name));
            }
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

OutlineId add_variable(Outline& outline, std::string label, std::string_view name, TypeRef type, Range place) {
    return outline.nodes.add({std::move(label), fmt::format("{}: {}", name, to_string(type)), place});
}

OutlineId add_method_symbols(Outline& outline, TypeTable& types, const MethodDefinition& definition) {
    const Method& method = *definition.method;
    OutlineNode made{method.name == constructor_name ? "constructor" : "fn", describe(types, {&method, {}}),
                     definition.place};
    for (const Local* parameter : definition.parameters) {
        made.children.push_back(add_variable(outline, "parameter", parameter->name, parameter->type, parameter->place));
    }
    for (const Local* local : definition.locals) {
        made.children.push_back(
            add_variable(outline, local->is_val ? "val" : "var", local->name, local->type, local->place));
    }
    return outline.nodes.add(std::move(made));
}

OutlineId add_class_symbols(Outline& outline, TypeTable& types, const ClassDefinition& definition) {
    OutlineNode made{definition.info->is_interface() ? "annotation" : "class", describe(*definition.info),
                     definition.place};
    for (const FieldDefinition& each : definition.fields) {
        const Field& field = *each.field;
        made.children.push_back(add_variable(outline, field.flags.has(Flags::Final) ? "val" : "var", field.name,
                                             field.type, definition.file->tree().place(each.node)));
    }
    for (const MethodDefinition& method : definition.methods) {
        if (!method.is_hidden) {
            made.children.push_back(add_method_symbols(outline, types, method));
        }
    }
    return outline.nodes.add(std::move(made));
}

} // namespace

Outline syntax_outline(const SourceFile& file) {
    return SyntaxOutliner(file).outline();
}

Outline symbol_outline(Program& program, const SourceFile& file) {
    Outline outline;
    OutlineNode root{"file", file.source.name(), file.tree.range(file.tree.root)};
    for (const ClassDefinition& definition : program.definitions) {
        if (&definition.file->source() == &file.source) {
            root.children.push_back(add_class_symbols(outline, program.types, definition));
        }
    }
    outline.root = outline.nodes.add(std::move(root));
    return outline;
}

} // namespace quadc::nullcat
