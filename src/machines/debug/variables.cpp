// Follows a variable from its symbol to the quadruples' objects, and from those to addresses.
#include "machines/debug/variables.h"

#include "lower/frames.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace quadc::machines::debug {
namespace {

/// The most scalars that are shown of one variable: when it is asked for, in a list of variables, and in a call.
constexpr int room_alone = 200;
constexpr int room_in_list = 20;
constexpr int room_in_call = 4;

constexpr int deepest_index = 20;

bool take_character(std::string_view& text, char wanted) {
    const bool is_there = text.starts_with(wanted);
    text.remove_prefix(is_there ? 1 : 0);
    return is_there;
}

/// A name or a number.
std::string_view take_word(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of("[]."));
    text.remove_prefix(word.size());
    return word;
}

} // namespace

Offset Variables::position_at(std::size_t depth) const {
    return listing_.source_position(stack_.activations()[depth].instruction);
}

/// A language that ignores the case of names keeps them in lower case.
lang::SymbolId Variables::find(std::string_view name, std::size_t depth) const {
    const std::vector<lang::SymbolId> visible = scopes_.visible_at(position_at(depth));
    for (const std::string& spelling : {std::string(name), lower_case(name)}) {
        for (const lang::SymbolId id : visible) {
            if (info_.tree.names[info_.tree[id].name] == spelling) {
                return id;
            }
        }
    }
    return {};
}

/// A variable of an enclosing function belongs to that function's latest activation.
std::size_t Variables::depth_of_owner(lang::SymbolId variable, std::size_t depth) const {
    const lang::Symbol& symbol = info_.tree[variable];
    for (std::size_t outer = depth + 1; outer-- > 0;) {
        const Scopes::Function* function = scopes_.function_at(position_at(outer));
        if (function != nullptr && (function->symbol == symbol.owner || symbol.is_implicit)) {
            return outer;
        }
    }
    throw Unavailable{"its function is not running"};
}

const codegen::Storage* Variables::storage_of(const lower::Home& home, ir::Operand base) const {
    const auto entry = [](const auto& map, auto key) { return map.contains(key) ? &map.at(key) : nullptr; };
    if (base.is_global()) {
        return &info_.storage.globals[base.global()];
    }
    if (base.is_local()) {
        return entry(info_.storage.frames[home.function].locals, base.local());
    }
    return base.is_temp() ? entry(info_.storage.frames[home.function].temps, base.temp()) : nullptr;
}

Variables::Object Variables::locate(lang::SymbolId variable, std::size_t depth) const {
    const lang::Symbol& symbol = info_.tree[variable];
    const lower::Home& home = info_.homes[variable];
    Object object{symbol.type};
    for (const ir::Type element : types_.elements(symbol.type)) {
        const ir::Operand base = home.bases[element];
        if (base.is_number()) {
            object.constant = base.int_value();
            continue;
        }
        const codegen::Storage* storage = storage_of(home, base);
        if (storage == nullptr) {
            throw Unavailable{"the program never uses it"};
        }
        Address address = storage->offset + home.offsets[element] * size_of(element);
        if (storage->base == codegen::Storage::Base::Label) {
            address += subject_.parse_address(storage->label).value_or(0);
        } else if (storage->base == codegen::Storage::Base::Frame) {
            object.depth = depth_of_owner(variable, depth);
            address += stack_.activations()[*object.depth].base.value_or(0);
        }
        object.addresses[element] =
            lower::is_indirect(symbol, types_) ? static_cast<std::uint32_t>(read(address, ir::Type::Ptr)) : address;
    }
    return object;
}

Variables::Object Variables::element_of(const Object& array, std::int64_t index) const {
    const lang::Type& type = types_[array.type];
    if (!types_.is_array(array.type) && !types_.is_pointer(array.type)) {
        throw Unavailable{fmt::format("a value of type {} has no elements", types_.name(array.type))};
    }
    const bool has_bounds = types_.is_array(array.type) && !types_.is_open_array(array.type);
    if (has_bounds && (index < type.lower_bound || index - type.lower_bound >= type.length)) {
        throw Unavailable{fmt::format("the index {} is outside {}", index, types_.name(array.type))};
    }
    Object part{type.element, array.addresses, {}, array.depth};
    for (const ir::Type element : types_.elements(part.type)) {
        if (types_.is_pointer(array.type)) {
            part.addresses[element] = static_cast<std::uint32_t>(read(array));
        }
        part.addresses[element] +=
            (index - type.lower_bound) * types_[part.type].layout.cells[element] * size_of(element);
    }
    return part;
}

Variables::Object Variables::field_of(const Object& record, const lang::Field& field) const {
    Object part{field.type, record.addresses, {}, record.depth};
    for (const ir::Type element : types_.elements(field.type)) {
        part.addresses[element] += field.offsets[element] * size_of(element);
    }
    return part;
}

/// index: integer | expression
std::int64_t Variables::read_index(std::string_view& text, std::size_t depth, int nesting) const {
    if (!text.empty() && (is_digit(text[0]) || text[0] == '-')) {
        if (const std::optional<std::int32_t> number = number_in<std::int32_t>(take_word(text))) {
            return *number;
        }
    } else if (nesting < deepest_index) {
        if (const Object index = evaluate(text, depth, nesting + 1); lang::is_ordinal(index.type)) {
            return read(index);
        }
    }
    throw Unavailable{"an index must be an integer or an integer variable"};
}

/// expression: name | expression '[' index ']' | expression '.' name
Variables::Object Variables::evaluate(std::string_view& text, std::size_t depth, int nesting) const {
    const std::string_view name = take_word(text);
    const lang::SymbolId variable = find(name, depth);
    if (!variable) {
        throw Unavailable{fmt::format("no variable '{}' is visible here", name)};
    }
    Object object = locate(variable, depth);
    while (true) {
        if (take_character(text, '[')) {
            object = element_of(object, read_index(text, depth, nesting));
            if (!take_character(text, ']')) {
                throw Unavailable{"a ']' is missing"};
            }
        } else if (take_character(text, '.')) {
            const std::string_view field = take_word(text);
            const lang::NameId field_name = info_.tree.names.find(field);
            if (!types_.is_record(object.type) || !types_.record(object.type).field_numbers.contains(field_name)) {
                throw Unavailable{fmt::format("{} has no field '{}'", types_.name(object.type), field)};
            }
            const lang::Record& record = types_.record(object.type);
            object = field_of(object, record.fields[record.field_numbers.at(field_name)]);
        } else {
            return object;
        }
    }
}

Variables::Object Variables::evaluate_whole(std::string_view expression, std::size_t depth) const {
    const Object object = evaluate(expression, depth, 0);
    if (!expression.empty()) {
        throw Unavailable{fmt::format("'{}' is not an index or a field", expression)};
    }
    return object;
}

Address Variables::size_of(ir::Type element) const {
    return element == ir::Type::I8 ? 1 : element == ir::Type::Ptr ? info_.storage.pointer_size : info_.storage.int_size;
}

/// Of a pointer this reads the low 32 bits, which is all that a simulated address has.
std::int32_t Variables::read(Address address, ir::Type element) const {
    const Space data = subject_.data_space();
    const Address byte = element == ir::Type::I8 && address > 0 ? address % data.step : 0;
    if (!data.contains(address - byte)) {
        throw Unavailable{fmt::format("the address {:#x} is outside the data", address)};
    }
    const std::int32_t word = subject_.data_word(address - byte);
    return element == ir::Type::I8 ? word >> 8 * byte & lang::char_mask : word;
}

std::int32_t Variables::read(const Object& scalar) const {
    const ir::Type element = types_.in_memory(scalar.type);
    return scalar.constant ? *scalar.constant : read(scalar.addresses[element], element);
}

std::string Variables::show_scalar(lang::TypeId type, std::int32_t bits) const {
    if (type == lang::float_type) {
        return fmt::format("{}", std::bit_cast<float>(bits));
    }
    if (type == lang::bool_type) {
        return bits != 0 ? "true" : "false";
    }
    if (type == lang::char_type && bits >= ' ' && bits <= '~') {
        return fmt::format("{} '{}'", bits, static_cast<char>(bits));
    }
    return types_.is_pointer(type) ? fmt::format("{:#x}", static_cast<std::uint32_t>(bits)) : std::to_string(bits);
}

/// `room` counts down the scalars that may still be shown. An array of unknown length shows only its first element.
std::string Variables::show(const Object& object, int& room) const {
    if (!types_.is_aggregate(object.type)) {
        --room;
        return show_scalar(object.type, read(object));
    }
    const lang::Type& type = types_[object.type];
    const bool is_record = types_.is_record(object.type);
    const bool is_open = !is_record && types_.is_open_array(object.type);
    const std::int64_t count = is_record ? std::ssize(types_.record(object.type).fields) : is_open ? 1 : type.length;
    std::vector<std::string> parts;
    for (std::int64_t index = 0; index < count && room > 0; ++index) {
        const int before = room;
        if (is_record) {
            const lang::Field& field = types_.record(object.type).fields[index];
            parts.push_back(fmt::format("{} = {}", info_.tree.names[field.name], show(field_of(object, field), room)));
        } else {
            parts.push_back(show(element_of(object, type.lower_bound + index), room));
        }
        room = std::min(room, before - 1); // an empty part takes room too
    }
    if (is_open || std::ssize(parts) < count) {
        parts.emplace_back("...");
    }
    return "{" + joined(parts, ", ", std::identity()) + "}";
}

std::string Variables::show_variable(lang::SymbolId variable, std::size_t depth, int room) const {
    const std::string_view name = info_.tree.names[info_.tree[variable].name];
    try {
        return fmt::format("{} = {}", name, show(locate(variable, depth), room));
    } catch (const Unavailable& problem) {
        return fmt::format("{} = ({})", name, problem.reason);
    }
}

bool Variables::knows(std::string_view expression, std::size_t depth) const {
    return static_cast<bool>(find(take_word(expression), depth));
}

std::string Variables::show(std::string_view expression, std::size_t depth) const {
    int room = room_alone;
    return show(evaluate_whole(expression, depth), room);
}

Watch Variables::watch(std::string_view expression, std::size_t depth) const {
    const Object object = evaluate_whole(expression, depth);
    if (types_.is_aggregate(object.type)) {
        throw Unavailable{"give one of its elements or fields"};
    }
    read(object); // so that a bad address is reported now
    const std::uint64_t called_at = object.depth ? stack_.activations()[*object.depth].called_at : 0;
    const auto value = [this, object, called_at]() -> std::optional<std::int64_t> {
        const std::vector<Activation>& activations = stack_.activations();
        const bool has_gone =
            object.depth && (*object.depth >= activations.size() || activations[*object.depth].called_at != called_at);
        return has_gone ? std::nullopt : std::optional(read(object));
    };
    return {value,
            [this, object](std::int64_t bits) { return show_scalar(object.type, static_cast<std::int32_t>(bits)); }};
}

std::string Variables::show_all(std::size_t depth) const {
    return joined(scopes_.visible_at(position_at(depth)), "",
                  [&](lang::SymbolId variable) { return show_variable(variable, depth, room_in_list) + '\n'; });
}

std::optional<std::string> Variables::show_call(std::size_t depth) const {
    const Offset position = position_at(depth);
    const Scopes::Function* function = scopes_.function_at(position);
    if (function == nullptr) {
        return std::nullopt;
    }
    // While the function is being entered, its parameters are not in their places yet.
    const std::string arguments = joined(function->parameters, ", ", [&](lang::SymbolId parameter) {
        return position != function->heading ? show_variable(parameter, depth, room_in_call)
                                             : std::string(info_.tree.names[info_.tree[parameter].name]);
    });
    const lang::Symbol& symbol = info_.tree[function->symbol];
    return fmt::format("{}({})", symbol.is_entry ? "main" : info_.tree.names[symbol.name], arguments);
}

std::optional<std::size_t> Variables::body_of(std::string_view function) const {
    const Scopes::Function* named = scopes_.function_named(function);
    for (std::size_t index = 0; named != nullptr && index < listing_.map.places.size(); ++index) {
        const Offset position = listing_.source_position(index);
        if (position > named->heading && position < named->range.end && scopes_.function_at(position) == named) {
            return index;
        }
    }
    return std::nullopt;
}

} // namespace quadc::machines::debug
