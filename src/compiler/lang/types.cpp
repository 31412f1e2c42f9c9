// Makes types, works out their layouts, and names them.
#include "lang/types.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace quadc::lang {
namespace {

/// How each basic type is kept in memory, in the order of TypeKind.
constexpr std::array basic_types{ir::Type::I32, ir::Type::Void, ir::Type::I32,
                                 ir::Type::I32, ir::Type::I8,   ir::Type::F32};

/// A longer name is cut short, so that a listing of types grows no faster than the program.
constexpr std::size_t longest_type_suffix = 200;

Layout one_cell(ir::Type element) {
    Layout layout;
    if (element != ir::Type::Void) {
        layout.reserve(element, 1);
    }
    return layout;
}

/// A type that is past the limit on size is still checked, so its counts stop here and cannot overflow.
std::int64_t capped(std::int64_t cells) {
    return std::min(cells, std::int64_t{1} << 32);
}

CellCounts multiplied(CellCounts counts, std::int64_t factor) {
    for (std::int64_t& count : counts.values) {
        count = capped(count * factor);
    }
    return counts;
}

} // namespace

Types::Types() {
    for (std::size_t index = 0; index < basic_types.size(); ++index) {
        types_.add(
            {.kind = static_cast<TypeKind>(index), .scalar = TypeId(index), .layout = one_cell(basic_types[index])});
    }
}

TypeId Types::array_of(TypeId element, std::int32_t length, std::int32_t lower_bound) {
    const Type& inner = types_[element];
    const std::int64_t count = length == unknown_length ? 0 : length;
    return intern({.kind = TypeKind::Array,
                   .element = element,
                   .length = length,
                   .scalar = inner.scalar,
                   .cells = capped(count * inner.cells),
                   .rank = inner.rank + 1,
                   .lower_bound = lower_bound,
                   .layout = {inner.layout.elements, multiplied(inner.layout.cells, count)}});
}

TypeId Types::pointer_to(TypeId target) {
    return intern({.kind = TypeKind::Pointer,
                   .element = target,
                   .scalar = TypeId(types_.size()),
                   .stars = types_[target].stars + 1,
                   .layout = one_cell(ir::Type::Ptr)});
}

TypeId Types::reference_to(TypeId target) {
    return intern({.kind = TypeKind::Reference, .element = target, .layout = types_[target].layout});
}

TypeId Types::intern(const Type& type) {
    TypeId& known = derived_[{type.kind, type.element, type.length, type.lower_bound}];
    if (!known) {
        known = types_.add(type);
    }
    return known;
}

TypeId Types::add_record(std::string name) {
    return types_.add({.kind = TypeKind::Record,
                       .scalar = TypeId(types_.size()),
                       .cells = 0,
                       .record = records_.add({std::move(name)})});
}

bool Types::add_field(TypeId record_type, NameId name, TypeId type) {
    Record& owner = record(record_type);
    if (!owner.field_numbers.emplace(name, owner.fields.size()).second) {
        return false;
    }
    Type& whole = types_[record_type];
    Field field{name, type, whole.cells};
    for (const ir::Type element : elements(type)) {
        field.offsets[element] = whole.layout.reserve(element, types_[type].layout.cells[element]);
        whole.layout.cells[element] = capped(whole.layout.cells[element]);
    }
    whole.cells = capped(whole.cells + types_[type].cells);
    owner.fields.push_back(field);
    return true;
}

Component Types::component_at(TypeId aggregate, std::int64_t cell) const {
    if (is_array(aggregate)) {
        const Type& element = types_[types_[aggregate].element];
        const std::int64_t index = element.cells == 0 ? 0 : cell / element.cells;
        return {types_[aggregate].element, index * element.cells, multiplied(element.layout.cells, index)};
    }
    const std::vector<Field>& fields = record(aggregate).fields;
    const auto after = std::ranges::upper_bound(fields, cell, {}, &Field::first_cell);
    return after == fields.begin() ? Component() : Component{after[-1].type, after[-1].first_cell, after[-1].offsets};
}

Component Types::scalar_at(TypeId type, std::int64_t cell) const {
    Component found{types_[type].scalar, cell};
    if (!is_record(found.type)) {
        found.offsets[in_memory(type)] = cell;
        return found;
    }
    for (found.type = type; is_aggregate(found.type);) {
        const Component inner = component_at(found.type, cell);
        for (const ir::Type element : elements(inner.type)) {
            found.offsets[element] += inner.offsets[element];
        }
        found.type = inner.type;
        cell -= inner.first_cell;
    }
    return found;
}

std::string Types::suffix(TypeId array) const {
    const Type& type = types_[array];
    if (is_open_array(array)) {
        return "[]";
    }
    return type.lower_bound == 0 ? fmt::format("[{}]", type.length)
                                 : fmt::format("[{}..{}]", type.lower_bound, type.lower_bound + (type.length - 1));
}

std::string_view Types::basic_name(TypeKind kind) const {
    switch (kind) {
    case TypeKind::Void: return "void";
    case TypeKind::Bool: return names_.boolean;
    case TypeKind::Int: return names_.integer;
    case TypeKind::Char: return names_.character;
    case TypeKind::Float: return names_.real;
    default: return "?";
    }
}

std::string Types::name(TypeId type) const {
    if (is_reference(type)) {
        return name(types_[type].element) + "&";
    }
    std::string stars;
    std::string sizes;
    for (; types_[type].element; type = types_[type].element) {
        if (stars.size() + sizes.size() > longest_type_suffix) {
            return fmt::format("...{}{}...", stars, sizes);
        }
        if (is_pointer(type)) {
            stars += '*';
        } else {
            sizes += suffix(type);
        }
    }
    if (is_record(type)) {
        return (record(type).name.empty() ? "record" : record(type).name) + stars + sizes;
    }
    return std::string(basic_name(types_[type].kind)) + stars + sizes;
}

ir::Type Types::in_register(TypeId type) const {
    return type.index() < basic_types.size() ? ir::value_type(basic_types[type.index()]) : ir::Type::Ptr;
}

} // namespace quadc::lang
