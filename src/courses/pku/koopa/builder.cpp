// Collects a Koopa program, and enforces the rules that need no names: those on numbers, nesting and the ends of
// blocks.
#include "courses/pku/koopa/builder.h"

#include "courses/pku/koopa/cursor.h"
#include "courses/pku/koopa/messages.h"
#include "support/limits.h"
#include "support/lists.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::courses::pku::koopa {
namespace {

/// "'=', ':' or a symbol". The name of a class of tokens has a space in it, and gets no quotes.
std::string alternatives(std::span<const std::string_view> tokens) {
    return joined_with_or(transformed(tokens, [](std::string_view token) {
        const bool is_class = token.find(' ') != std::string_view::npos;
        return is_class ? std::string(token) : fmt::format("'{}'", token);
    }));
}

} // namespace

void Builder::global(Range name, TypeId type, Value initialiser) {
    program_.definitions.add({Definition::Kind::Global, name, type, std::move(initialiser)});
}

void Builder::declaration(Range name, std::vector<TypeId> parameters, TypeId result) {
    const TypeId type = program_.types.function_of(std::move(parameters), result);
    program_.definitions.add({Definition::Kind::Declaration, name, type});
}

void Builder::function(Range name, std::vector<Parameter> parameters, TypeId result, std::vector<Block> blocks,
                       Range end) {
    demand_ended(blocks.back(), end);
    const TypeId type = program_.types.function_of(transformed(parameters, &Parameter::type), result);
    Definition function{Definition::Kind::Function, name, type};
    function.parameters = std::move(parameters);
    for (Block& block : blocks) {
        function.blocks.add(std::move(block));
    }
    program_.definitions.add(std::move(function));
}

std::vector<Block> Builder::with_block(std::vector<Block> blocks, Block block) {
    demand_ended(blocks.back(), block.label);
    blocks.push_back(std::move(block));
    return blocks;
}

std::vector<Block> Builder::with_instruction(std::vector<Block> blocks, Instruction instruction) {
    std::vector<Instruction>& instructions = blocks.back().instructions;
    if (!instructions.empty() && instructions.back().ends_block()) {
        const Range place = instruction.name.value_or(instruction.range);
        diagnostics_.error(place, messages::after_end, shown(source_, blocks.back().label))
            .note(instructions.back().range, messages::ended_here);
        throw Refusal();
    }
    instructions.push_back(std::move(instruction));
    return blocks;
}

void Builder::demand_ended(const Block& block, Range next) {
    if (block.instructions.empty()) {
        refuse(block.label, messages::empty_block, shown(source_, block.label));
    }
    if (!block.instructions.back().ends_block()) {
        refuse(next, messages::unended_block, shown(source_, block.label));
    }
}

void Builder::deepen(Range place) {
    if (++depth_ > limits::nesting) {
        refuse(place, messages::too_deep, limits::nesting);
    }
}

TypeId Builder::pointer_type(TypeId element) {
    --depth_;
    return program_.types.pointer_to(element);
}

TypeId Builder::array_type(TypeId element, Range length) {
    constexpr std::int64_t most_cells = limits::object_bytes / 4;
    --depth_;
    const std::optional<std::int64_t> count = number_in<std::int64_t>(source_.text(length));
    if (source_.text(length).starts_with('-') || count == 0) {
        refuse(length, messages::bad_length);
    }
    if (!count || *count > most_cells / program_.types[element].cell_count) {
        refuse(length, messages::array_too_large, limits::object_bytes >> 30);
    }
    return program_.types.array_of(element, *count);
}

TypeId Builder::function_type(std::vector<TypeId> parameters, TypeId result) {
    --depth_;
    return program_.types.function_of(std::move(parameters), result);
}

Value Builder::aggregate(Range range, std::vector<Value> items) {
    --depth_;
    return {.kind = Value::Kind::Aggregate, .range = range, .items = std::move(items)};
}

Value Builder::integer(Range token) {
    const bool is_negative = source_.text(token).starts_with('-');
    const std::optional<std::uint64_t> size = number_in<std::uint64_t>(source_.text(token).substr(is_negative ? 1 : 0));
    if (!size) {
        refuse(token, messages::integer_too_large);
    }
    const auto number = static_cast<std::int32_t>(is_negative ? 0 - *size : *size);
    if (*size > (is_negative ? std::uint64_t{1} << 31 : UINT32_MAX)) {
        diagnostics_.warning(token, messages::cut_integer, number);
    }
    return {Value::Kind::Integer, token, number};
}

void Builder::lexical_error(Range place, const std::string& message) {
    diagnostics_.error(place, messages::bad_token, message);
}

void Builder::syntax_error(Range token, std::span<const std::string_view> expected) {
    const auto is_expected = [&](std::string_view name) { return std::ranges::count(expected, name) > 0; };
    const bool follows_ret = trimmed(source_.text().substr(0, token.begin)).ends_with("ret");
    if (follows_ret && is_expected("undef") && !is_expected("zeroinit")) {
        diagnostics_.error(token, messages::value_after_ret);
        return;
    }
    const std::string found =
        token.begin == token.end ? "the end of the file" : fmt::format("'{}'", shown(source_, token));
    const std::string wanted = is_expected("i32") && !is_expected(")") ? "a type"
                               : is_expected("store")                  ? "an instruction, a label or '}'"
                                                                       : alternatives(expected);
    diagnostics_.error(token, messages::unexpected, wanted, found);
}

Instruction transfer(Opcode opcode, Range keyword, Target target) {
    Instruction made{opcode, keyword};
    made.targets.push_back(std::move(target));
    return made;
}

Instruction branch(Range keyword, Value condition, Target taken, Target other) {
    Instruction made = instruction(Opcode::Branch, keyword, std::move(condition));
    made.targets.push_back(std::move(taken));
    made.targets.push_back(std::move(other));
    return made;
}

} // namespace quadc::courses::pku::koopa
