// The types that need no declaration, under the names by which a grammar's actions know them.
#pragma once

#include "support/id.h"

#include <string_view>

namespace quadc::lang {

using TypeId = Id<struct TypeTag>;

enum class TypeKind : std::uint8_t { Error, Void, Bool, Int, Char, Float, Array, Pointer, Record, Reference };

/// The type of an expression whose error has been reported. It fits everywhere, so that one mistake gives one error.
constexpr TypeId error_type(static_cast<int>(TypeKind::Error));
constexpr TypeId void_type(static_cast<int>(TypeKind::Void));
constexpr TypeId bool_type(static_cast<int>(TypeKind::Bool));
constexpr TypeId int_type(static_cast<int>(TypeKind::Int));
constexpr TypeId char_type(static_cast<int>(TypeKind::Char)); ///< from 0 to 255
constexpr TypeId float_type(static_cast<int>(TypeKind::Float));

/// What a language calls those types, in messages and in listings.
struct TypeNames {
    std::string_view integer = "int";
    std::string_view real = "float";
    std::string_view character = "char";
    std::string_view boolean = "Boolean";
};

constexpr bool is_number(TypeId type) {
    return type == int_type || type == char_type || type == float_type;
}

/// Whether its values can be counted, so that one can be an index, a case label or the variable of a counted loop.
constexpr bool is_ordinal(TypeId type) {
    return type == int_type || type == char_type || type == bool_type;
}

/// Whether it is a number or a Boolean.
constexpr bool is_arithmetic(TypeId type) {
    return is_ordinal(type) || type == float_type;
}

} // namespace quadc::lang
