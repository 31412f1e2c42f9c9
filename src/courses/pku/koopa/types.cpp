// Makes each of Koopa's types once, and spells it for messages.
#include "courses/pku/koopa/types.h"

#include <fmt/format.h>

namespace quadc::courses::pku::koopa {
namespace {

constexpr std::size_t longest_type_name = 100;

} // namespace

Types::Types() {
    types_.add({.kind = Type::Kind::Nothing, .cell = ir::Type::Void});
    types_.add({.kind = Type::Kind::Integer, .cell = ir::Type::I32});
}

TypeId Types::pointer_to(TypeId element) {
    return add_once({.kind = Type::Kind::Pointer, .element = element});
}

TypeId Types::array_of(TypeId element, std::int64_t length) {
    return add_once({.kind = Type::Kind::Array,
                     .element = element,
                     .length = length,
                     .cell = types_[element].cell,
                     .cell_count = types_[element].cell_count * length});
}

TypeId Types::function_of(std::vector<TypeId> parameters, TypeId result) {
    return add_once({.kind = Type::Kind::Function, .element = result, .parameters = std::move(parameters)});
}

TypeId Types::add_once(Type type) {
    TypeId& id = ids_[{type.kind, type.element, type.length, type.parameters}];
    if (!id) {
        id = types_.add(std::move(type));
    }
    return id;
}

std::string Types::name(TypeId id) const {
    std::string text;
    append_name(text, id);
    return text.size() > longest_type_name ? text.substr(0, longest_type_name) + "..." : text;
}

void Types::append_name(std::string& text, TypeId id) const {
    if (text.size() > longest_type_name) {
        return;
    }
    const Type& type = types_[id];
    switch (type.kind) {
    case Type::Kind::Nothing: break;
    case Type::Kind::Integer: text += "i32"; break;
    case Type::Kind::Pointer:
        text += '*';
        append_name(text, type.element);
        break;
    case Type::Kind::Array:
        text += '[';
        append_name(text, type.element);
        text += fmt::format(", {}]", type.length);
        break;
    case Type::Kind::Function:
        text += '(';
        for (std::size_t index = 0; index < type.parameters.size(); ++index) {
            text += index > 0 ? ", " : "";
            append_name(text, type.parameters[index]);
        }
        text += type.element == no_result ? ")" : "): ";
        append_name(text, type.element);
        break;
    }
}

} // namespace quadc::courses::pku::koopa
