// Checks the uses of annotations: each names an annotation, and gives a fitting literal for every element that has
// no default.
#include "nullcat/check/check.h"
#include "nullcat/check/literals.h"
#include "nullcat/messages.h"
#include "support/text.h"

namespace quadc::nullcat {
namespace {

class AnnotationChecker {
public:
    AnnotationChecker(Program& program, FileScope& file) : program_(program), file_(file), tree_(file.tree()) {}

    std::vector<AnnotationUse> check_marks(NodeId declaration, bool is_function) {
        std::vector<AnnotationUse> uses;
        for (const NodeId mark : tree_.list(declaration ? tree_.first(declaration) : NodeId())) {
            const auto [path, arguments] = tree_.parts<2>(mark);
            if (is_main_mark(tree_, mark)) {
                if (!is_function || arguments) {
                    file_.diagnostics().error(tree_.range(mark), messages::misplaced_main);
                }
                continue;
            }
            const TypeRef type = file_.resolve_class(path);
            if (type->is(TypeKind::Error)) {
                continue;
            }
            if (!program_.classes.info(type).flags.has(Flags::Annotation)) {
                file_.diagnostics().error(tree_.range(path), messages::not_an_annotation, to_string(type));
            } else if (std::ranges::count(uses, type, &AnnotationUse::type) > 0) {
                file_.diagnostics().error(tree_.range(mark), messages::listed_twice, to_string(type));
            } else {
                uses.push_back(check_use(mark, type));
            }
        }
        return uses;
    }

private:
    AnnotationUse check_use(NodeId mark, TypeRef type) {
        const std::size_t errors_before = file_.diagnostics().error_count();
        const std::span<const NodeId> arguments = tree_.list(tree_.parts<2>(mark)[1]);
        AnnotationUse use{type};
        std::set<const Method*> given;
        for (std::size_t position = 0; position < arguments.size(); ++position) {
            const NodeId argument = arguments[position];
            const Method* element = find_element(type, argument, position);
            if (element != nullptr && !given.insert(element).second) {
                file_.diagnostics().error(tree_.range(argument), messages::repeated_element, element->name);
            } else if (element != nullptr) {
                use.values.push_back({element, check_value(tree_.first(argument), element->result)});
            }
        }
        for (const auto& [name, element] : program_.classes.info(type).methods) {
            if (!element.has_default_value && !given.contains(&element) &&
                file_.diagnostics().error_count() == errors_before) {
                file_.diagnostics().error(tree_.range(mark), messages::missing_element, to_string(type), name);
            }
        }
        return use;
    }

    /// A value with no name goes by its position in a NullCat annotation, and to `value` in one of Java's.
    const Method* find_element(TypeRef type, NodeId argument, std::size_t position) {
        const ClassInfo& info = program_.classes.info(type);
        const std::string_view name = tree_.word(argument);
        if (name.empty() && info.is_from_source) {
            const auto& declared = std::ranges::find(program_.definitions, type, &ClassDefinition::type)->methods;
            if (position < declared.size()) {
                return declared[position].method;
            }
        } else if (const auto found = info.methods.find(name.empty() ? "value" : name); found != info.methods.end()) {
            return &found->second;
        }
        if (name.empty()) {
            file_.diagnostics().error(tree_.range(argument), messages::unnamed_element, to_string(type));
            return nullptr;
        }
        file_.diagnostics().error(tree_.place(argument), messages::unknown_member, to_string(type), "element", name,
                                  did_you_mean(name, keys_of(info.methods)));
        return nullptr;
    }

    /// As in Java, one value may stand for an array of one.
    const Expr* check_value(NodeId literal, TypeRef element_type) {
        const TypeRef wanted = element_type->is(TypeKind::Array) ? element_type->element : element_type;
        const Expr* value = check_literal(file_, program_.make, literal);
        const bool is_constant_type = wanted->is_primitive() || wanted == program_.types.string();
        const bool fits = value->failed() || wanted->is(TypeKind::Error) ||
                          (is_constant_type && !value->type->is(TypeKind::Null) &&
                           is_assignable_value(program_.classes, *value, wanted));
        if (!fits) {
            file_.diagnostics().error(value->range, messages::wrong_type, to_string(wanted), to_string(value->type),
                                      "");
        }
        return value;
    }

    Program& program_;
    FileScope& file_;
    const Tree& tree_;
};

} // namespace

bool is_main_mark(const Tree& tree, NodeId mark) {
    const std::span<const NodeId> path = tree.list(tree.first(mark));
    return path.size() == 1 && tree.word(path.front()) == "main";
}

void check_annotations(Program& program, ClassDefinition& definition) {
    AnnotationChecker checker(program, *definition.file);
    definition.annotations = checker.check_marks(definition.node, false);
    for (FieldDefinition& field : definition.fields) {
        field.annotations = checker.check_marks(field.node, false);
    }
    for (MethodDefinition& method : definition.methods) {
        method.annotations = checker.check_marks(method.node, method.method->flags.has(Flags::Static));
    }
}

} // namespace quadc::nullcat
