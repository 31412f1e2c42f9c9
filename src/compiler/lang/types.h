// Type expressions (Dragon book, section 6.3.1). Each is stored once, so two types are equivalent exactly when their
// ids are equal.
#pragma once

#include "ir/quad.h"
#include "support/id.h"

#include <map>
#include <string>
#include <tuple>

namespace quadc::lang {

using TypeId = Id<struct TypeTag>;

enum class TypeKind : std::uint8_t { Error, Void, Bool, Int, Char, Float, Array, Pointer };

/// The type of an expression whose error has been reported. It fits everywhere, so that one mistake gives one error.
constexpr TypeId error_type(static_cast<int>(TypeKind::Error));
constexpr TypeId void_type(static_cast<int>(TypeKind::Void));
constexpr TypeId bool_type(static_cast<int>(TypeKind::Bool)); ///< of a comparison in MiniC
constexpr TypeId int_type(static_cast<int>(TypeKind::Int));
constexpr TypeId char_type(static_cast<int>(TypeKind::Char)); ///< from 0 to 255
constexpr TypeId float_type(static_cast<int>(TypeKind::Float));

constexpr bool is_number(TypeId type) {
    return type == int_type || type == char_type || type == float_type;
}

/// The bits of an int that a char keeps.
constexpr std::int32_t char_mask = 0xFF;

/// Whether a float may be converted to int.
constexpr bool fits_int(float value) {
    return value >= -0x1p31F && value < 0x1p31F;
}

/// The length of an array parameter.
constexpr std::int32_t unknown_length = -1;

struct Type {
    TypeKind kind;
    TypeId element{};        ///< of an array, or what a pointer points to
    std::int32_t length = 0; ///< of an array
    TypeId scalar{};         ///< what is left when every dimension is indexed
    std::int64_t cells = 1;  ///< how many scalars it holds; 0 if its length is unknown
    int rank = 0;            ///< its dimensions
    int stars = 0;           ///< of a pointer
};

class Types {
public:
    Types();

    TypeId array_of(TypeId element, std::int32_t length);
    TypeId pointer_to(TypeId target);

    const Type& operator[](TypeId type) const { return types_[type]; }
    bool is_array(TypeId type) const { return types_[type].kind == TypeKind::Array; }
    bool is_pointer(TypeId type) const { return types_[type].kind == TypeKind::Pointer; }

    /// As C writes it: "int", "float[][3]", "int**".
    std::string name(TypeId type) const;

    /// The type of the quadruples' value that holds one. An array is held by its address.
    ir::Type in_register(TypeId type) const;

    /// The type of its cells in memory.
    ir::Type in_memory(TypeId type) const;

private:
    TypeId intern(Type type);

    IdVector<TypeId, Type> types_;
    std::map<std::tuple<TypeKind, TypeId, std::int32_t>, TypeId> derived_;
};

} // namespace quadc::lang
