// Resolves the names of classes and types in one file.
#include "nullcat/check/file_scope.h"

#include "nullcat/messages.h"
#include "support/limits.h"
#include "support/lists.h"
#include "support/text.h"

namespace quadc::nullcat {
namespace {

constexpr std::string_view language_package = "java/lang";

/// The package of `std.println` and `io.writeFile`, which are built in.
bool is_builtin_package(std::string_view path) {
    return path == "std" || path == "std/io";
}

std::string_view last_part(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

/// Among classes of one name, java.util's is the likeliest to be meant, and then the rest of java's.
int unlikeliness(std::string_view class_name) {
    return class_name.starts_with("java/util/") ? 0 : class_name.starts_with("java/") ? 1 : 2;
}

/// What other languages call things, where no likeness of spelling leads to NullCat's word.
constexpr std::pair<std::string_view, std::string_view> foreign_names[] = {
    {"nil None NULL", "; did you mean 'null'?"},
    {"bool Bool", "; did you mean 'Boolean'?"},
    {"void Unit", "; a function that returns nothing states no result type"},
};

} // namespace

const Primitive* find_primitive(std::string_view name) {
    const Primitive* found = std::ranges::find(primitives, name, &Primitive::name);
    return found == std::end(primitives) ? nullptr : found;
}

FileScope::FileScope(SourceFile& file, ClassTable& classes, const DeclaredClasses& declared)
    : file_(file), classes_(classes), types_(classes.types()), declared_(declared) {
    file.node_types.resize(file.tree.nodes.size());
}

std::string FileScope::joined(std::span<const NodeId> names) const {
    return quadc::joined(names, "/", [&](NodeId name) { return tree().word(name); });
}

void FileScope::read_usings() {
    for (const NodeId item : tree().list(tree().root)) {
        const NodeKind kind = tree().kind(item);
        if ((kind != NodeKind::Using && kind != NodeKind::UsingAll) ||
            is_builtin_package(joined(tree().list(tree().first(item))))) {
            continue;
        }
        if (kind == NodeKind::Using) {
            use_class(tree().first(item));
        } else {
            use_package(tree().first(item));
        }
    }
}

void FileScope::use_class(NodeId path) {
    const std::string_view name = tree().word(tree().list(path).back());
    const TypeRef type = resolve_class(path);
    const TypeRef earlier = used_classes_.emplace(name, type).first->second;
    if (earlier != type && earlier != error_type() && type != error_type()) {
        diagnostics().error(tree().range(path), messages::conflicting_using, name, dotted(earlier->name));
    }
}

void FileScope::use_package(NodeId path) {
    const std::string package = joined(tree().list(path));
    if (!classes_.path().has_package(package) && classes_.find(package) != nullptr) {
        diagnostics().error(tree().range(path), messages::members_by_using, dotted(package));
    } else if (!classes_.path().has_package(package)) {
        diagnostics().error(tree().range(path), messages::unknown_package, dotted(package), suggest_qualified(package));
    } else if (package != language_package) {
        used_packages_.insert(package);
        found_classes_.clear();
    }
}

TypeRef FileScope::usable(const ClassInfo* info, Range place) {
    if (info == nullptr) {
        return nullptr;
    }
    if (!info->flags.has(Flags::Public)) {
        diagnostics().error(place, messages::class_not_public, dotted(info->name));
        return error_type();
    }
    if (!classes_.path().is_exported(package_of(info->name))) {
        diagnostics().error(place, messages::class_not_exported, dotted(info->name));
        return error_type();
    }
    return types_.class_type(info->name);
}

TypeRef FileScope::find_in_package(std::string_view package, std::string_view name, Range place) {
    return usable(classes_.find(fmt::format("{}/{}", package, name)), place);
}

TypeRef FileScope::find_nested(TypeRef outer, std::string_view name, Range place) {
    for (const TypeRef super : classes_.supertypes(outer)) {
        if (const ClassInfo* nested = classes_.find(fmt::format("{}${}", super->name, name))) {
            return usable(nested, place);
        }
    }
    return nullptr;
}

TypeRef FileScope::find_by_wildcard(std::string_view name, Range place) {
    const auto public_class = [&](std::string_view package) {
        const ClassInfo* info = classes_.find(fmt::format("{}/{}", package, name));
        return info != nullptr && info->flags.has(Flags::Public) ? info : nullptr;
    };
    const ClassInfo* found = nullptr;
    for (const std::string& package : used_packages_) {
        const ClassInfo* next = public_class(package);
        if (found != nullptr && next != nullptr) {
            diagnostics().error(place, messages::ambiguous_class, name, dotted(found->name), dotted(next->name));
            return error_type();
        }
        found = found != nullptr ? found : next;
    }
    return usable(found != nullptr ? found : public_class(language_package), place);
}

TypeRef FileScope::find_class(std::string_view name, Range place) {
    if (declared_.contains(name)) {
        return types_.class_type(name);
    }
    if (const auto used = used_classes_.find(name); used != used_classes_.end()) {
        return used->second;
    }
    if (const auto known = found_classes_.find(name); known != found_classes_.end()) {
        return known->second;
    }
    TypeRef found = find_by_wildcard(name, place);
    found = found != nullptr ? found : usable(classes_.find(std::string(name)), place);
    if (found != error_type()) { // a fault is reported at each use
        found_classes_.emplace(name, found);
    }
    return found;
}

TypeRef FileScope::resolve_class(NodeId path) {
    const std::span<const NodeId> names = tree().list(path);
    const std::string_view first = tree().word(names.front());
    if (const TypeRef type = follow_path(path, find_class(first, tree().range(names.front())))) {
        return type;
    }
    const std::string written = joined(names);
    diagnostics().error(tree().range(path), messages::unknown_class, dotted(written),
                        names.size() == 1 ? suggest(first) : suggest_qualified(written));
    return error_type();
}

/// Each name after the first lengthens a package's name until a class is found, and after that names a nested class.
TypeRef FileScope::follow_path(NodeId path, TypeRef first) {
    const std::span<const NodeId> names = tree().list(path);
    if (names.size() > static_cast<std::size_t>(limits::nesting)) {
        return nullptr;
    }
    TypeRef type = first;
    for (std::size_t index = 1; index < names.size() && type != error_type(); ++index) {
        const std::string_view name = tree().word(names[index]);
        if (type == nullptr) {
            type = find_in_package(joined(names.first(index)), name, tree().range(path));
        } else if (type = find_nested(type, name, tree().range(path)); type == nullptr) {
            break;
        }
    }
    return type;
}

TypeRef FileScope::builtin_type(NodeId path) const {
    const std::string_view name = tree().list(path).size() == 1 ? tree().word(tree().first(path)) : "";
    if (name == "Array") {
        return types_.array_of(types_.object());
    }
    const Primitive* primitive = find_primitive(name);
    return primitive != nullptr && !declared_.contains(name) ? types_.basic(primitive->kind) : nullptr;
}

TypeRef FileScope::resolve_type(NodeId node) {
    const auto [path, argument_nodes] = tree().parts<2>(node);
    const TypeRef builtin = builtin_type(path);
    const TypeRef type = builtin != nullptr ? builtin : resolve_class(path);
    const Types arguments = transformed(tree().list(argument_nodes), [&](NodeId each) { return resolve_type(each); });
    if (type == error_type() || std::ranges::count(arguments, error_type()) > 0) {
        return error_type();
    }
    return apply_arguments(node, type, arguments);
}

TypeRef FileScope::apply_arguments(NodeId node, TypeRef type, const Types& arguments) {
    const bool is_array = type->is(TypeKind::Array);
    if (arguments.empty() && !is_array) {
        return type;
    }
    const std::size_t wanted = is_array ? 1 : type->is_primitive() ? 0 : classes_.info(type).type_parameters.size();
    if (arguments.size() != wanted) {
        diagnostics().error(tree().range(node), messages::type_argument_count, is_array ? "Array" : to_string(type),
                            counted(wanted, "type argument"), arguments.size());
        return error_type();
    }
    if (is_array && arguments.front()->dimensions() == max_dimensions) {
        diagnostics().error(tree().range(node), messages::too_many_dimensions, max_dimensions);
        return error_type();
    }
    if (is_array) {
        return types_.array_of(arguments.front());
    }
    Types boxed = transformed(arguments, [&](TypeRef argument) { return types_.boxed(argument); });
    return generic_types_.emplace_back(node, types_.class_type(type->name, std::move(boxed))).second;
}

void FileScope::check_bounds() {
    for (const auto& [node, type] : generic_types_) {
        for (std::size_t index = 0; index < type->arguments.size(); ++index) {
            const TypeRef argument = type->arguments[index];
            for (const TypeRef bound : classes_.info(type).type_parameters[index].bounds) {
                if (bound->is(TypeKind::Class) && !classes_.is_erased_subtype(argument, bound)) {
                    diagnostics().error(tree().range(node), messages::outside_bound, simple_name(type->name),
                                        simple_name(bound->name), to_string(argument));
                }
            }
        }
    }
}

bool FileScope::has_many_errors() const {
    return file_.diagnostics.error_count() > limits::errors_shown;
}

std::string FileScope::suggest(std::string_view name, std::vector<std::string_view> others) {
    if (has_many_errors()) {
        return "";
    }
    for (const auto& [names, advice] : foreign_names) {
        if (is_listed(names, name)) {
            return std::string(advice);
        }
    }
    others.emplace_back("Array");
    std::ranges::copy(names_of(primitives, &Primitive::name), std::back_inserter(others));
    std::ranges::copy(keys_of(declared_), std::back_inserter(others));
    std::ranges::copy(keys_of(used_classes_), std::back_inserter(others));
    std::vector<std::string> namesakes;
    for (const std::string& known : classes_.path().all_classes()) {
        const std::string_view package = package_of(known);
        if (last_part(known) == name) {
            if (classes_.info(types_.class_type(known)).flags.has(Flags::Public)) {
                namesakes.push_back(known);
            }
        } else if (package == language_package || used_packages_.contains(std::string(package))) {
            others.push_back(last_part(known));
        }
    }
    std::erase(others, name);
    return namesakes.empty()
               ? did_you_mean(name, others)
               : fmt::format("; add 'using {}'", dotted(*std::ranges::min_element(namesakes, {}, unlikeliness)));
}

std::string FileScope::suggest_qualified(std::string_view name) {
    if (has_many_errors()) {
        return "";
    }
    if (classes_.path().has_package(name)) {
        return fmt::format("; it is a package, whose classes come with 'using {}.*'", dotted(name));
    }
    std::vector<std::string_view> candidates;
    for (const std::string& known : classes_.path().all_classes()) {
        candidates.push_back(known);
        if (candidates.size() < 2 || candidates[candidates.size() - 2] != package_of(known)) {
            candidates.push_back(package_of(known));
        }
    }
    // A long name allows many edits, enough to reach some unrelated class: ask that the last parts be near too.
    const std::optional<std::string_view> meant = nearest(name, candidates);
    const std::array<std::string_view, 1> ending{last_part(meant.value_or(""))};
    return meant && nearest(last_part(name), ending) ? fmt::format("; did you mean '{}'?", dotted(*meant)) : "";
}

} // namespace quadc::nullcat
