// Looks classes up, and answers questions about their supertypes.
#include "nullcat/library/class_table.h"

#include "support/failure.h"
#include "support/lists.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace quadc::nullcat {

ClassInfo& ClassTable::declare(const std::string& name) {
    ClassInfo& made = *(classes_[name] = std::make_unique<ClassInfo>());
    made.name = name;
    made.flags = {Flags::Public | Flags::Super};
    made.is_from_source = true;
    made.superclass = types_.object();
    return made;
}

const ClassInfo* ClassTable::find(const std::string& name) {
    auto found = classes_.find(name);
    if (found == classes_.end()) {
        found = classes_.emplace(name, path_.load(name)).first;
    }
    return found->second.get();
}

const ClassInfo& ClassTable::info(TypeRef type) {
    const ClassInfo* found = find(type->name);
    if (found == nullptr) {
        throw InputError(fmt::format("the class {} is needed by a class on the class path, but is not on it itself",
                                     printable(dotted(type->name))));
    }
    return *found;
}

Bindings ClassTable::open_bindings(std::span<const TypeParameter> parameters, const Bindings& outer) {
    Bindings bindings;
    for (const TypeParameter& parameter : parameters) {
        const TypeRef bound = types_.erasure(types_.substitute(parameter.bounds.front(), outer));
        bindings.push_back({parameter.name, types_.around(TypeKind::Open, bound)});
    }
    bindings.insert(bindings.end(), outer.begin(), outer.end());
    return bindings;
}

Bindings ClassTable::bindings_of(TypeRef type) {
    Bindings bindings = open_bindings(info(type).type_parameters);
    if (type->arguments.size() == bindings.size()) {
        for (std::size_t index = 0; index < bindings.size(); ++index) {
            const TypeRef argument = type->arguments[index];
            if (!argument->is(TypeKind::Open) || argument->element != types_.object()) {
                bindings[index].type = argument;
            }
        }
    }
    return bindings;
}

const Types& ClassTable::supertypes(TypeRef type) {
    if (const auto known = supertypes_.find(type); known != supertypes_.end()) {
        return known->second;
    }
    Types found{type};
    std::unordered_set<const ClassInfo*> seen{&info(type)};
    const auto add = [&](TypeRef declared, TypeRef below) {
        if (declared != nullptr && seen.insert(&info(declared)).second) {
            const bool is_generic = !declared->arguments.empty();
            found.push_back(is_generic ? types_.without_wildcards(types_.substitute(declared, bindings_of(below)))
                                       : declared);
        }
    };
    // NOLINTBEGIN(modernize-loop-convert): the list grows as it is walked
    if (const TypeRef super = info(type).superclass; info(type).is_from_source && info(super).is_from_source) {
        supertypes_[type] = found; // ends the recursion on a cycle that has not been reported yet
        const Types inherited = supertypes(super);
        const auto interfaces = std::find_if(inherited.begin() + 1, inherited.end(),
                                             [&](TypeRef other) { return info(other).is_interface(); });
        const auto add_each = [&](auto first, auto last) {
            std::for_each(first, last, [&](TypeRef other) { add(other, type); });
        };
        add_each(inherited.begin() + 1, interfaces);
        add_each(info(type).interfaces.begin(), info(type).interfaces.end());
        add_each(interfaces, inherited.end());
    } else {
        for (std::size_t next = 0; next < found.size(); ++next) {
            add(info(found[next]).superclass, found[next]);
        }
    }
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const TypeRef implemented : info(found[next]).interfaces) {
            add(implemented, found[next]);
        }
    }
    // NOLINTEND(modernize-loop-convert)
    return supertypes_[type] = std::move(found);
}

Types ClassTable::skipped_superclasses(TypeRef type) {
    Types skipped;
    while (info(type).is_from_source && info(info(type).superclass).is_from_source) {
        type = skipped.emplace_back(info(type).superclass);
    }
    return skipped;
}

Types ClassTable::supertypes_for(TypeRef type, std::string_view name) {
    Types found{type};
    for (const ClassInfo* super : ancestry_.declaring_superclasses(info(type), name)) {
        found.push_back(types_.class_type(super->name));
    }
    std::ranges::copy(std::span(supertypes(type)).subspan(1), std::back_inserter(found));
    return found;
}

TypeRef ClassTable::as_supertype(TypeRef type, std::string_view class_name) {
    if (!type->is(TypeKind::Class)) {
        return nullptr;
    }
    if (type->name == class_name) {
        return type;
    }
    if (ancestry_.is_subclass(info(type), class_name)) {
        return types_.class_type(std::string(class_name));
    }
    const Types& all = supertypes(type);
    const auto found = std::ranges::find_if(all, [&](TypeRef super) { return super->name == class_name; });
    return found == all.end() ? nullptr : *found;
}

bool ClassTable::is_subtype(TypeRef type, TypeRef super) {
    if (!type->is_reference() || !super->is_reference()) {
        return false;
    }
    if (type == super || type->is(TypeKind::Null) || super == types_.object()) {
        return true;
    }
    if (type->is(TypeKind::Array)) {
        return super->is(TypeKind::Array)
                   ? is_subtype(type->element, super->element)
                   : super->is_class("java/lang/Cloneable") || super->is_class("java/io/Serializable");
    }
    const TypeRef seen_as_super = super->is(TypeKind::Class) ? as_supertype(type, super->name) : nullptr;
    return seen_as_super != nullptr && arguments_fit(seen_as_super, super);
}

/// For two uses of one class. A raw type fits any other.
bool ClassTable::arguments_fit(TypeRef type, TypeRef wanted) {
    return type->arguments.size() != wanted->arguments.size() ||
           std::ranges::equal(type->arguments, wanted->arguments,
                              [&](TypeRef left, TypeRef right) { return argument_fits(left, right); });
}

/// Java's "is contained by" (JLS 4.5.1).
bool ClassTable::argument_fits(TypeRef argument, TypeRef wanted) {
    if (argument == wanted || argument->is(TypeKind::Open)) {
        return true;
    }
    switch (wanted->kind) {
    case TypeKind::Open: return true;
    case TypeKind::Extends: return is_subtype(argument, wanted->element);
    case TypeKind::Super: return is_subtype(types_.without_wildcards(wanted->element), argument);
    case TypeKind::Array: return argument->is(TypeKind::Array) && argument_fits(argument->element, wanted->element);
    case TypeKind::Class: return argument->is_class(wanted->name) && arguments_fit(argument, wanted);
    default: return false;
    }
}

bool ClassTable::may_overlap(TypeRef left, TypeRef right) {
    if (is_erased_subtype(left, right) || is_erased_subtype(right, left)) {
        return true;
    }
    if (left->is(TypeKind::Array) && right->is(TypeKind::Array)) {
        return may_overlap(left->element, right->element);
    }
    if (!left->is(TypeKind::Class) || !right->is(TypeKind::Class)) {
        return false;
    }
    const auto could_implement = [&](TypeRef type, TypeRef other) {
        return info(other).is_interface() && !info(type).flags.has(Flags::Final);
    };
    return could_implement(left, right) || could_implement(right, left);
}

TypeRef ClassTable::common_supertype(TypeRef left, TypeRef right) {
    if (is_subtype(right, left)) {
        return left;
    }
    if (is_subtype(left, right)) {
        return right;
    }
    if (!left->is(TypeKind::Class) || !right->is(TypeKind::Class)) {
        return types_.object();
    }
    for (TypeRef super = left; info(super).is_from_source; super = info(super).superclass) {
        if (is_subtype(right, super)) {
            return super;
        }
    }
    Types shared;
    for (const TypeRef super : supertypes(left)) {
        if (super == types_.object() || !info(super).flags.has(Flags::Public) || !is_erased_subtype(right, super)) {
            continue;
        }
        const TypeRef candidate = is_subtype(right, super) ? super : types_.erasure(super);
        if (!info(super).is_interface()) {
            return candidate;
        }
        shared.push_back(candidate);
    }
    for (const TypeRef candidate : shared) {
        if (std::ranges::all_of(shared, [&](TypeRef other) { return is_erased_subtype(candidate, other); })) {
            return candidate;
        }
    }
    return types_.object();
}

Types ClassTable::erased_parameters(const Inherited<Method>& method) {
    const Bindings bindings = open_bindings(method.member->type_parameters, method.bindings);
    return transformed(method.member->parameters,
                       [&](TypeRef parameter) { return types_.erasure(types_.substitute(parameter, bindings)); });
}

const std::vector<Inherited<Method>>& ClassTable::methods_of(TypeRef type, std::string_view name) {
    auto& by_name = methods_[type];
    const auto known = by_name.find(name);
    return (known != by_name.end() ? known : by_name.emplace(name, collect_methods(type, name)).first)->second;
}

std::vector<Inherited<Method>> ClassTable::collect_methods(TypeRef type, std::string_view name) {
    std::vector<Inherited<Method>> found;
    std::map<Types, std::size_t> index_by_parameters;
    for (const TypeRef super : supertypes_for(type, name)) {
        const ClassInfo& owner = info(super);
        for (auto [entry, end] = owner.methods.equal_range(name); entry != end; ++entry) {
            const Method& method = entry->second;
            const bool is_inheritable =
                name != constructor_name && !(owner.is_interface() && method.flags.has(Flags::Static));
            if (super != type && !is_inheritable) {
                continue;
            }
            Inherited<Method> candidate{&method, bindings_of(super)};
            const auto [place, is_new] = index_by_parameters.emplace(erased_parameters(candidate), found.size());
            if (is_new) {
                found.push_back(std::move(candidate));
            } else if (const ClassInfo& rival = *found[place->second].member->owner;
                       rival.is_interface() && as_supertype(super, rival.name) != nullptr) {
                found[place->second] = std::move(candidate); // an interface may be listed before one that refines it
            }
        }
    }
    return found;
}

std::optional<Inherited<Field>> ClassTable::field_of(TypeRef type, std::string_view name) {
    for (const TypeRef super : supertypes_for(type, name)) {
        const auto& fields = info(super).fields;
        if (const auto found = fields.find(name); found != fields.end()) {
            return Inherited<Field>{&found->second, bindings_of(super)};
        }
    }
    return std::nullopt;
}

} // namespace quadc::nullcat
