// Koopa's types. Each is stored once, so two types are equal exactly when their ids are.
#pragma once

#include "ir/quad.h"
#include "support/id.h"

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace quadc::courses::pku::koopa {

using TypeId = Id<struct TypeTag>;

/// What a function without a result gives.
constexpr TypeId no_result(0);
constexpr TypeId int_type(1);

struct Type {
    enum class Kind : std::uint8_t { Nothing, Integer, Pointer, Array, Function };

    Kind kind;
    TypeId element{};                 ///< of an array, what a pointer points to, or a function's result
    std::int64_t length = 0;          ///< of an array
    std::vector<TypeId> parameters{}; ///< of a function

    /// In quadruples, a value of any type is a row of cells that are all integers or all pointers.
    ir::Type cell = ir::Type::Ptr;
    std::int64_t cell_count = 1;

    bool is_array() const { return kind == Kind::Array; }
    bool is_pointer() const { return kind == Kind::Pointer; }
};

class Types {
public:
    Types();

    /// The reference is good until the next type is added.
    const Type& operator[](TypeId id) const { return types_[id]; }

    TypeId pointer_to(TypeId element);
    TypeId array_of(TypeId element, std::int64_t length);
    TypeId function_of(std::vector<TypeId> parameters, TypeId result);

    /// As Koopa spells it. A very long spelling is cut short.
    std::string name(TypeId id) const;

private:
    TypeId add_once(Type type);
    void append_name(std::string& text, TypeId id) const;

    IdVector<TypeId, Type> types_;
    std::map<std::tuple<Type::Kind, TypeId, std::int64_t, std::vector<TypeId>>, TypeId> ids_;
};

} // namespace quadc::courses::pku::koopa
