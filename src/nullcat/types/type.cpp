// Makes each type once, and spells it.
#include "nullcat/types/type.h"

#include "support/limits.h"
#include "support/lists.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::nullcat {
namespace {

/// Inference can double a type at each step, as in `Map.of(x, x)`. Past this size a type is used raw.
constexpr std::size_t largest_type = std::size_t{4} * limits::nesting;

std::string notation(TypeRef type, bool with_arguments) {
    switch (type->kind) {
    case TypeKind::Void: return "V";
    case TypeKind::Array: return "[" + notation(type->element, with_arguments);
    case TypeKind::Open: return "*";
    case TypeKind::Class: break;
    default: return type->is_primitive() ? std::string{primitive_of(type).descriptor} : "Ljava/lang/Object;";
    }
    std::string text = "L" + type->name;
    if (with_arguments && !type->arguments.empty()) {
        text += '<' + joined(type->arguments, "", signature) + '>';
    }
    return text + ';';
}

} // namespace

TypeTable::TypeTable() : object_(class_type(object_class)), string_(class_type(string_class)) {
    for (int kind = 0; kind <= static_cast<int>(TypeKind::Error); ++kind) {
        basic_.push_back(intern({static_cast<TypeKind>(kind)}));
    }
}

std::size_t TypeTable::Hash::operator()(const Type& type) const {
    constexpr std::size_t odd_factor = 1'000'003;
    std::size_t hash = std::hash<std::string>()(type.name) + std::hash<TypeRef>()(type.element);
    for (const TypeRef argument : type.arguments) {
        hash = hash * odd_factor + std::hash<TypeRef>()(argument);
    }
    return hash + static_cast<std::size_t>(type.kind);
}

TypeRef TypeTable::intern(Type type) {
    return &*types_.insert(std::move(type)).first;
}

TypeRef TypeTable::class_type(std::string_view name, Types arguments) {
    if (arguments.empty()) {
        if (const auto known = raw_classes_.find(name); known != raw_classes_.end()) {
            return known->second;
        }
        const TypeRef made = intern({TypeKind::Class, std::string(name)});
        return raw_classes_[made->name] = made;
    }
    std::size_t size = 1;
    for (const TypeRef argument : arguments) {
        size += argument->size;
    }
    if (size > largest_type) {
        return class_type(name);
    }
    return intern({TypeKind::Class, std::string(name), nullptr, std::move(arguments), size});
}

TypeRef TypeTable::variable(std::string_view name) {
    return intern({TypeKind::Variable, std::string(name)});
}

TypeRef TypeTable::around(TypeKind kind, TypeRef element) {
    return intern({.kind = kind, .element = element, .size = element->size + 1});
}

TypeRef TypeTable::boxed(TypeRef type) {
    return type->is_primitive() ? class_type(primitive_of(type).box) : type;
}

TypeRef TypeTable::unboxed(TypeRef type) const {
    for (const Primitive& primitive : primitives) {
        if (type->is_class(primitive.box)) {
            return basic(primitive.kind);
        }
    }
    return type;
}

TypeRef TypeTable::erasure(TypeRef type) {
    switch (type->kind) {
    case TypeKind::Class: return type->arguments.empty() ? type : class_type(type->name);
    case TypeKind::Array: return array_of(erasure(type->element));
    case TypeKind::Variable: return object_;
    default: return type->element != nullptr ? erasure(type->element) : type;
    }
}

Types TypeTable::erasures(std::span<const TypeRef> types) {
    return transformed(types, [&](TypeRef type) { return erasure(type); });
}

TypeRef TypeTable::substitute(TypeRef pattern, const Bindings& bindings) {
    const TypeRef result = substitute_argument(pattern, bindings);
    return result->is(TypeKind::Open) ? result->element : result;
}

TypeRef TypeTable::substitute_argument(TypeRef pattern, const Bindings& bindings) {
    switch (pattern->kind) {
    case TypeKind::Variable: {
        const auto binding = std::ranges::find(bindings, std::string_view(pattern->name), &Binding::variable);
        return binding != bindings.end() ? binding->type : around(TypeKind::Open, object_);
    }
    case TypeKind::Array: return array_of(substitute(pattern->element, bindings));
    case TypeKind::Extends:
    case TypeKind::Super: {
        const TypeRef bound = substitute_argument(pattern->element, bindings);
        return bound->is(TypeKind::Open) ? bound : around(pattern->kind, bound);
    }
    default: break;
    }
    Types arguments =
        transformed(pattern->arguments, [&](TypeRef argument) { return substitute_argument(argument, bindings); });
    return arguments == pattern->arguments ? pattern : class_type(pattern->name, std::move(arguments));
}

TypeRef TypeTable::without_wildcards(TypeRef type) {
    if (type->is(TypeKind::Extends) || type->is(TypeKind::Super)) {
        return without_wildcards(type->element);
    }
    if (type->is(TypeKind::Array)) {
        return array_of(without_wildcards(type->element));
    }
    Types arguments = transformed(type->arguments, [&](TypeRef argument) { return without_wildcards(argument); });
    return arguments == type->arguments ? type : class_type(type->name, std::move(arguments));
}

std::string to_string(TypeRef type) {
    switch (type->kind) {
    case TypeKind::Void: return "nothing";
    case TypeKind::Null: return "null";
    case TypeKind::Error:
    case TypeKind::Open: return "?";
    case TypeKind::Array: return "Array<" + to_string(type->element) + ">";
    case TypeKind::Variable: return type->name;
    case TypeKind::Extends: return "? extends " + to_string(type->element);
    case TypeKind::Super: return "? super " + to_string(type->element);
    case TypeKind::Class:
        return simple_name(type->name) + (type->arguments.empty() ? "" : "<" + to_string(type->arguments) + ">");
    default: return std::string(primitive_of(type).name);
    }
}

std::string to_string(std::span<const TypeRef> types) {
    return joined(types, ", ", [](TypeRef type) { return to_string(type); });
}

std::string dotted(std::string_view class_name) {
    std::string text(class_name);
    std::ranges::replace(text, '/', '.');
    std::ranges::replace(text, '$', '.');
    return text;
}

std::string simple_name(std::string_view class_name) {
    return dotted(class_name.substr(class_name.rfind('/') + 1));
}

std::string descriptor(TypeRef type) {
    return notation(type, false);
}

std::string descriptor(std::span<const TypeRef> parameters, TypeRef result) {
    return "(" + joined(parameters, "", [](TypeRef type) { return descriptor(type); }) + ")" + descriptor(result);
}

std::string signature(TypeRef type) {
    return notation(type, true);
}

} // namespace quadc::nullcat
