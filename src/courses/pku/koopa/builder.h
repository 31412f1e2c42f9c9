// What the actions of grammar/code/koopa.y call. A member that finds an error reports it, and throws Refusal.
#pragma once

#include "courses/pku/koopa/program.h"

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quadc::courses::pku::koopa {

class Builder {
public:
    Builder(const Source& source, Diagnostics& diagnostics) : source_(source), diagnostics_(diagnostics) {}

    Program finish() { return std::move(program_); }

    void global(Range name, TypeId type, Value initialiser);
    void declaration(Range name, std::vector<TypeId> parameters, TypeId result);
    void function(Range name, std::vector<Parameter> parameters, TypeId result, std::vector<Block> blocks, Range end);

    std::vector<Block> with_block(std::vector<Block> blocks, Block block);
    std::vector<Block> with_instruction(std::vector<Block> blocks, Instruction instruction);

    /// Opens one more level of nesting. Each of the next four members closes one.
    void deepen(Range place);
    TypeId pointer_type(TypeId element);
    TypeId array_type(TypeId element, Range length);
    TypeId function_type(std::vector<TypeId> parameters, TypeId result);
    Value aggregate(Range range, std::vector<Value> items);

    Value integer(Range token);

    // These two only report, since the parser stops by itself.
    void lexical_error(Range place, const std::string& message);
    void syntax_error(Range token, std::span<const std::string_view> expected);

private:
    void demand_ended(const Block& block, Range next);

    template <typename... Arguments>
    [[noreturn]] void refuse(Range range, const Message& message, const Arguments&... arguments) {
        diagnostics_.error(range, message, arguments...);
        throw Refusal();
    }

    const Source& source_;
    Diagnostics& diagnostics_;
    Program program_;
    int depth_ = 0;
};

template <typename... Values>
Instruction instruction(Opcode opcode, Range keyword, Values... operands) {
    Instruction made{opcode, keyword};
    made.operands.reserve(sizeof...(operands));
    (made.operands.push_back(std::move(operands)), ...);
    return made;
}

/// A `call` or a `jump`.
Instruction transfer(Opcode opcode, Range keyword, Target target);

Instruction branch(Range keyword, Value condition, Target taken, Target other);

} // namespace quadc::courses::pku::koopa
