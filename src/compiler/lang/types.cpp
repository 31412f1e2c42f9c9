// Makes, names and represents types.
#include "lang/types.h"

#include <fmt/format.h>

#include <array>

namespace quadc::lang {
namespace {

struct BasicType {
    std::string_view name;
    ir::Type in_memory;
};

/// In the order of TypeKind.
constexpr std::array<BasicType, 6> basic_types{{
    {"?", ir::Type::I32},
    {"void", ir::Type::Void},
    {"Boolean", ir::Type::I32},
    {"int", ir::Type::I32},
    {"char", ir::Type::I8},
    {"float", ir::Type::F32},
}};

/// A longer name is cut short, so that a listing of types grows no faster than the program.
constexpr std::size_t longest_type_suffix = 200;

} // namespace

Types::Types() {
    for (std::size_t index = 0; index < basic_types.size(); ++index) {
        types_.add({.kind = static_cast<TypeKind>(index), .scalar = TypeId(index)});
    }
}

TypeId Types::array_of(TypeId element, std::int32_t length) {
    const Type& inner = types_[element];
    const std::int64_t cells = length == unknown_length ? 0 : length * inner.cells;
    return intern({TypeKind::Array, element, length, inner.scalar, cells, inner.rank + 1});
}

TypeId Types::pointer_to(TypeId target) {
    return intern({.kind = TypeKind::Pointer,
                   .element = target,
                   .scalar = TypeId(types_.size()),
                   .stars = types_[target].stars + 1});
}

TypeId Types::intern(Type type) {
    TypeId& known = derived_[{type.kind, type.element, type.length}];
    if (!known) {
        known = types_.add(type);
    }
    return known;
}

std::string Types::name(TypeId type) const {
    std::string stars;
    std::string sizes;
    for (; types_[type].element; type = types_[type].element) {
        if (stars.size() + sizes.size() > longest_type_suffix) {
            return fmt::format("...{}{}...", stars, sizes);
        }
        if (is_pointer(type)) {
            stars += '*';
        } else {
            sizes += types_[type].length == unknown_length ? "[]" : "[" + std::to_string(types_[type].length) + "]";
        }
    }
    return std::string(basic_types[type.index()].name) + stars + sizes;
}

ir::Type Types::in_register(TypeId type) const {
    return types_[type].element ? ir::Type::Ptr : ir::value_type(basic_types[type.index()].in_memory);
}

ir::Type Types::in_memory(TypeId type) const {
    const TypeId scalar = types_[type].scalar;
    return is_pointer(scalar) ? ir::Type::Ptr : basic_types[scalar.index()].in_memory;
}

} // namespace quadc::lang
