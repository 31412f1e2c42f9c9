// The third pass of the checker: every field and method with its signature. A file's own functions and variables
// become static members of a class named after the file.
#include "nullcat/check/check.h"
#include "nullcat/messages.h"

namespace quadc::nullcat {
namespace {

constexpr int max_parameter_slots = 255;

class MemberDeclarer {
public:
    explicit MemberDeclarer(Program& program) : program_(program), types_(program.types) {}

    void declare_class_members(ClassDefinition& definition) {
        const Tree& tree = definition.file->tree();
        if (definition.info->is_interface()) {
            for (const NodeId parameter : tree.list(tree.parts<2>(definition.node)[1])) {
                declare_element(definition, parameter);
            }
            return;
        }
        for (const NodeId member : tree.list(tree.parts<3>(definition.node)[2])) {
            declare_member(definition, member, Flags::Public);
        }
        if (!definition.info->methods.contains(constructor_name)) {
            const Method constructor =
                make_method(types_, constructor_name, Flags::Public, {}, types_.basic(TypeKind::Void));
            add_method(definition, constructor, definition.place);
        }
    }

    void declare_top_level(ClassDefinition& holder) {
        const Tree& tree = holder.file->tree();
        for (const NodeId item : tree.list(tree.root)) {
            if (is_function_or_variable(tree.kind(item))) {
                declare_member(holder, item, Flags::Public | Flags::Static);
            }
        }
    }

private:
    void declare_member(ClassDefinition& owner, NodeId node, int flags) {
        const NodeKind kind = owner.file->tree().kind(node);
        if (kind == NodeKind::Var || kind == NodeKind::Val) {
            declare_field(owner, node, kind == NodeKind::Val ? flags | Flags::Final : flags);
        } else {
            declare_method(owner, node, flags);
        }
    }

    void declare_field(ClassDefinition& owner, NodeId node, int flags) {
        FileScope& file = *owner.file;
        const std::string_view name = file.tree().word(node);
        const bool is_top_level = (flags & Flags::Static) != 0;
        if (const auto other = program_.variables.find(name); is_top_level && other != program_.variables.end()) {
            const Source& source = program_.field_definitions.at(other->second)->owner->file->source();
            file.diagnostics().error(file.tree().place(node), messages::redeclared, name, " in " + source.name());
            return;
        }
        const auto [entry, is_new] = owner.info->fields.emplace(name, Field{owner.info, std::string(name), {flags}});
        if (!is_new) {
            file.diagnostics().error(file.tree().place(node), messages::redeclared, name, " in " + owner.info->name);
            return;
        }
        Field& field = entry->second;
        if (const NodeId type = file.tree().parts<2>(node)[1]) {
            field.type = file.resolve_type(type);
            field.erased_type = types_.erasure(field.type);
        }
        program_.field_definitions[&field] = &owner.fields.emplace_back(FieldDefinition{&owner, &field, node});
        if (is_top_level) {
            program_.variables[name] = &field;
        }
    }

    void declare_method(ClassDefinition& owner, NodeId node, int flags) {
        FileScope& file = *owner.file;
        const Tree& tree = file.tree();
        const auto [marks, parameter_nodes, result_node] = tree.parts<3>(node);
        const bool is_constructor = tree.kind(node) == NodeKind::Constructor;
        const Range place = is_constructor ? tree.range(parameter_nodes) : tree.place(node);

        std::vector<const Local*> parameters;
        Types parameter_types;
        int slots = (flags & Flags::Static) != 0 ? 0 : 1;
        for (const NodeId parameter : tree.list(parameter_nodes)) {
            const TypeRef type = parameter_types.emplace_back(file.resolve_type(tree.first(parameter)));
            parameters.push_back(program_.make.local({tree.word(parameter), type, tree.place(parameter)}));
            slots += type->slots();
        }
        if (slots > max_parameter_slots) {
            file.diagnostics().error(place, messages::too_many_parameters);
        }
        const TypeRef result = result_node ? file.resolve_type(result_node) : types_.basic(TypeKind::Void);
        const std::string_view name = is_constructor ? constructor_name : tree.word(node);
        if (MethodDefinition* added =
                add_method(owner, make_method(types_, name, flags, parameter_types, result), place)) {
            added->node = node;
            added->parameters = std::move(parameters);
        }
    }

    void declare_element(ClassDefinition& owner, NodeId parameter) {
        FileScope& file = *owner.file;
        const std::string_view name = file.tree().word(parameter);
        const Range place = file.tree().place(parameter);
        const TypeRef type = file.resolve_type(file.tree().first(parameter));
        const TypeRef single = type->is(TypeKind::Array) ? type->element : type;
        if (single->is_reference() && single != types_.string()) {
            file.diagnostics().error(place, messages::bad_element_type, to_string(type));
        }
        if (program_.classes.info(types_.object()).methods.contains(name) || name == "annotationType") {
            file.diagnostics().error(place, messages::reserved_element, name);
        }
        add_method(owner, make_method(types_, name, Flags::Public | Flags::Abstract, {}, type), place);
    }

    /// Null if the method repeats another of its class, or a function repeats one of any file.
    MethodDefinition* add_method(ClassDefinition& owner, Method method, Range place) {
        method.owner = owner.info;
        const bool is_top_level = method.flags.has(Flags::Static);
        if (!claim(owner.info, method, owner, place) || (is_top_level && !claim(nullptr, method, owner, place))) {
            return nullptr;
        }
        const Method& added = owner.info->methods.emplace(method.name, method)->second;
        if (is_top_level) {
            program_.functions.emplace(added.name, &added);
        }
        return &owner.methods.emplace_back(MethodDefinition{&added, place});
    }

    /// Takes the method's name and parameters in a class, or in the whole program if `scope` is null.
    bool claim(const ClassInfo* scope, const Method& method, const ClassDefinition& owner, Range place) {
        const Source& source = owner.file->source();
        const auto [entry, is_new] =
            claims_.emplace(std::tuple(scope, method.name, method.erased_parameters), Claim{&source, place});
        if (!is_new) {
            const Claim& earlier = entry->second;
            const std::string where = earlier.source == &source ? "" : " in " + earlier.source->name();
            Diagnostic& error =
                owner.file->diagnostics().error(place, messages::redeclared, describe(types_, {&method, {}}), where);
            if (where.empty()) {
                error.note(earlier.place, messages::declared_here);
            }
        }
        return is_new;
    }

    struct Claim {
        const Source* source;
        Range place;
    };

    Program& program_;
    TypeTable& types_;
    std::map<std::tuple<const ClassInfo*, std::string, Types>, Claim> claims_;
};

} // namespace

void declare_members(Program& program) {
    MemberDeclarer declarer(program);
    for (ClassDefinition& definition : program.definitions) {
        if (definition.node) {
            declarer.declare_class_members(definition);
        }
        if (definition.holds_top_level) {
            declarer.declare_top_level(definition);
        }
    }
}

} // namespace quadc::nullcat
