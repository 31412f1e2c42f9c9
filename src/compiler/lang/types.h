// Type expressions (Dragon book, section 6.3.1). Each is stored once, so two types are equivalent exactly when their
// ids are equal.
#pragma once

#include "lang/basic_types.h"
#include "lang/layout.h"
#include "lang/names.h"

#include <map>
#include <string>
#include <tuple>

namespace quadc::lang {

/// The bits of an int that a char keeps.
constexpr std::int32_t char_mask = 0xFF;

/// Whether a float may be converted to int.
constexpr bool fits_int(float value) {
    return value >= -0x1p31F && value < 0x1p31F;
}

/// The length of an array parameter.
constexpr std::int32_t unknown_length = -1;

using RecordId = Id<struct RecordTag>;

struct Type {
    TypeKind kind;
    TypeId element{};             ///< of an array, or what a pointer or a reference refers to
    std::int32_t length = 0;      ///< of an array
    TypeId scalar{};              ///< what is left when every dimension is indexed, which may be a record
    std::int64_t cells = 1;       ///< how many scalars it holds; 0 if its length is unknown
    int rank = 0;                 ///< its dimensions
    int stars = 0;                ///< of a pointer
    std::int32_t lower_bound = 0; ///< the first index of an array
    RecordId record{};
    Layout layout{};
};

struct Field {
    NameId name;
    TypeId type;
    std::int64_t first_cell = 0; ///< counting the record's scalars in the order of their declarations
    CellCounts offsets{};
};

struct Record {
    std::string name; ///< empty until a declaration gives it one
    std::vector<Field> fields{};
    std::map<NameId, std::uint32_t> field_numbers{};
};

/// An element or a field, as a part of the array or record that holds it.
struct Component {
    TypeId type = error_type;
    std::int64_t first_cell = 0;
    CellCounts offsets{};
};

/// Arrays are equivalent by structure, and records by name: each record type is different from every other.
class Types {
public:
    Types();

    void set_names(const TypeNames& names) { names_ = names; }

    TypeId array_of(TypeId element, std::int32_t length, std::int32_t lower_bound = 0);
    TypeId pointer_to(TypeId target);

    /// The type of a reference parameter in a function's signature. No expression has it.
    TypeId reference_to(TypeId target);

    /// A new record type with no fields.
    TypeId add_record(std::string name);

    /// Returns false, and adds nothing, if the record has a field of that name already.
    bool add_field(TypeId record, NameId name, TypeId type);

    const Type& operator[](TypeId type) const { return types_[type]; }
    Record& record(TypeId type) { return records_[types_[type].record]; }
    const Record& record(TypeId type) const { return records_[types_[type].record]; }
    bool contains(TypeId type) const { return types_.contains(type); }
    bool is_array(TypeId type) const { return types_[type].kind == TypeKind::Array; }
    bool is_pointer(TypeId type) const { return types_[type].kind == TypeKind::Pointer; }
    bool is_record(TypeId type) const { return types_[type].kind == TypeKind::Record; }
    bool is_reference(TypeId type) const { return types_[type].kind == TypeKind::Reference; }
    bool is_aggregate(TypeId type) const { return is_array(type) || is_record(type); }
    bool is_open_array(TypeId type) const { return types_[type].length == unknown_length; }
    Elements elements(TypeId type) const { return types_[type].layout.elements; }

    /// The element or field that holds an aggregate's scalar with that number.
    Component component_at(TypeId aggregate, std::int64_t cell) const;

    /// The scalar itself, however deep it lies.
    Component scalar_at(TypeId type, std::int64_t cell) const;

    /// As C writes it: "int", "float[][3]", "int**". Also "int[1..5]", "int&", and a record's name.
    std::string name(TypeId type) const;

    /// The type of the quadruples' value that holds one. An aggregate is held by its address.
    ir::Type in_register(TypeId type) const;

    /// The type of its cells in memory. It must be a scalar, or an array of scalars.
    ir::Type in_memory(TypeId type) const { return *elements(type); }

private:
    TypeId intern(const Type& type);
    std::string suffix(TypeId array) const;
    std::string_view basic_name(TypeKind kind) const;

    TypeNames names_;
    IdVector<TypeId, Type> types_;
    IdVector<RecordId, Record> records_;
    std::map<std::tuple<TypeKind, TypeId, std::int32_t, std::int32_t>, TypeId> derived_;
};

} // namespace quadc::lang
