// The first two passes of the checker: which classes there are, and what each inherits from.
#include "nullcat/check/check.h"
#include "nullcat/messages.h"
#include "support/failure.h"
#include "support/limits.h"
#include "support/text.h"

#include <cctype>
#include <utility>

namespace quadc::nullcat {
namespace {

/// Byte, Short and Float are there only for the sake of Java's methods, so a program may take those names.
bool is_reserved_type_name(std::string_view name) {
    return name == "Array" || (find_primitive(name) != nullptr && name != "Byte" && name != "Short" && name != "Float");
}

void declare_class(Program& program, FileScope& file, NodeId node) {
    const Tree& tree = file.tree();
    const std::string_view name = tree.word(node);
    if (is_reserved_type_name(name)) {
        file.diagnostics().error(tree.place(node), messages::reserved_class_name, name);
        return;
    }
    if (const auto [earlier, is_new] = program.declared_classes.emplace(name, &file.source()); !is_new) {
        file.diagnostics().error(tree.place(node), messages::redeclared, name, " in " + earlier->second->name());
        return;
    }
    ClassDefinition& definition = program.add_class(file, std::string(name), tree.place(node));
    definition.node = node;
    if (tree.kind(node) == NodeKind::Annotation) {
        definition.info->flags = {Flags::Public | Flags::Interface | Flags::Abstract | Flags::Annotation};
        definition.info->interfaces.push_back(program.types.class_type("java/lang/annotation/Annotation"));
    }
}

/// The file's name without its suffix, with '_' for whatever could not be part of a Java name.
std::string file_class_name(const Source& source) {
    std::string name = printable(std::filesystem::path(source.name()).stem().string());
    for (char& character : name) {
        const auto code = static_cast<unsigned char>(character);
        character = code >= 0x80 || std::isalnum(code) != 0 ? character : '_';
    }
    return name.empty() || std::isdigit(static_cast<unsigned char>(name.front())) != 0 ? "_" + name : name;
}

/// A class that the file declares under its own name holds the file's functions too.
void declare_file_class(Program& program, FileScope& file, Range place) {
    std::string name = file_class_name(file.source());
    const auto rival = std::ranges::find(program.definitions, program.types.class_type(name), &ClassDefinition::type);
    if (rival != program.definitions.end()) {
        if (rival->file == &file && !rival->info->is_interface()) {
            rival->holds_top_level = true;
            return;
        }
        file.diagnostics().error(place, messages::file_class_taken, name, rival->file->source().name());
        name += fmt::format("${}", program.definitions.size());
    }
    ClassDefinition& made = program.add_class(file, name, place);
    made.info->flags.bits |= Flags::Final;
    made.holds_top_level = true;
}

/// Empty if a class may inherit from the type.
std::string_view obstacle_to_inheriting(ClassTable& classes, TypeRef type) {
    if (!type->is(TypeKind::Class)) {
        return "not a class";
    }
    const ClassInfo& info = classes.info(type);
    return info.flags.has(Flags::Final) ? "final" : info.is_sealed ? "sealed" : "";
}

void declare_supertypes_of(Program& program, ClassDefinition& definition) {
    FileScope& file = *definition.file;
    ClassInfo& info = *definition.info;
    bool has_superclass = false;
    std::set<std::string_view> listed;
    for (const NodeId node : file.tree().list(file.tree().parts<2>(definition.node)[1])) {
        const Range range = file.tree().range(node);
        const TypeRef type = file.resolve_type(node);
        if (type->is(TypeKind::Error)) {
            continue;
        }
        if (const std::string_view obstacle = obstacle_to_inheriting(program.classes, type); !obstacle.empty()) {
            file.diagnostics().error(range, messages::bad_supertype, to_string(type), obstacle);
        } else if (!listed.insert(type->name).second) {
            file.diagnostics().error(range, messages::listed_twice, simple_name(type->name));
        } else if (program.classes.info(type).is_interface()) {
            info.interfaces.push_back(type);
        } else if (std::exchange(has_superclass, true)) {
            file.diagnostics().error(range, messages::second_superclass, to_string(info.superclass));
        } else {
            info.superclass = type;
        }
    }
}

/// Cuts each chain of superclasses that is a cycle or too long, so that later passes can follow any chain to its end.
class AncestryChecker {
public:
    explicit AncestryChecker(Program& program) : program_(program) {
        for (ClassDefinition& definition : program.definitions) {
            definitions_[definition.info] = &definition;
        }
    }

    /// Climbs to a class whose depth is known, and gives the classes on the way their depths.
    void check(const ClassInfo* start) {
        std::vector<const ClassInfo*> path;
        const ClassInfo* info = start;
        for (; info != nullptr && depths_.try_emplace(info, unknown).second; info = superclass_of(info)) {
            path.push_back(info);
        }
        if (info != nullptr && depths_[info] == unknown) {
            cut_cycle({std::ranges::find(path, info), path.end()});
            std::ranges::for_each(path, [&](const ClassInfo* passed) { depths_.erase(passed); });
            return check(start);
        }
        int depth = info == nullptr ? -1 : depths_[info];
        for (auto below = path.rbegin(); below != path.rend(); ++below) {
            if (++depth > limits::nesting && definitions_.contains(*below)) {
                cut(*definitions_[*below], messages::inherits_too_deeply);
                depth = 1;
            }
            depths_[*below] = depth;
        }
    }

private:
    static constexpr int unknown = -1;

    const ClassInfo* superclass_of(const ClassInfo* info) {
        return info->superclass == nullptr ? nullptr : &program_.classes.info(info->superclass);
    }

    /// The error is reported at the class that is declared last.
    void cut_cycle(std::span<const ClassInfo* const> cycle) {
        const auto position = [](const ClassDefinition* one) {
            return std::pair(one->file->source().name(), one->place.begin);
        };
        ClassDefinition* last = nullptr;
        for (const ClassInfo* info : cycle) {
            if (const auto found = definitions_.find(info); found != definitions_.end()) {
                last = last == nullptr || position(last) < position(found->second) ? found->second : last;
            }
        }
        if (last == nullptr) {
            throw InputError(fmt::format("the class {} on the class path inherits from itself",
                                         printable(dotted(cycle.front()->name))));
        }
        cut(*last, messages::cyclic_inheritance);
    }

    void cut(ClassDefinition& definition, const Message& message) {
        definition.file->diagnostics().error(definition.place, message, definition.info->name, limits::nesting);
        definition.info->superclass = program_.types.object();
    }

    Program& program_;
    std::unordered_map<const ClassInfo*, ClassDefinition*> definitions_;
    std::unordered_map<const ClassInfo*, int> depths_; ///< the number of superclasses
};

} // namespace

void declare_classes(Program& program) {
    for (FileScope& file : program.files) {
        for (const NodeId item : file.tree().list(file.tree().root)) {
            if (file.tree().kind(item) == NodeKind::Class || file.tree().kind(item) == NodeKind::Annotation) {
                declare_class(program, file, item);
            }
        }
    }
    for (FileScope& file : program.files) {
        const Tree& tree = file.tree();
        const std::span<const NodeId> items = tree.list(tree.root);
        const auto first =
            std::ranges::find_if(items, [&](NodeId item) { return is_function_or_variable(tree.kind(item)); });
        if (first != items.end()) {
            declare_file_class(program, file, tree.place(*first));
        }
    }
}

void declare_supertypes(Program& program) {
    for (ClassDefinition& definition : program.definitions) {
        if (definition.node && !definition.info->is_interface()) {
            declare_supertypes_of(program, definition);
        }
    }
    AncestryChecker checker(program);
    for (const ClassDefinition& definition : program.definitions) {
        checker.check(definition.info);
    }
    program.classes.forget_supertypes();
}

} // namespace quadc::nullcat
