// The names of registers, and instructions as text.
#include "machines/mips/instruction.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::machines::mips {
namespace {

std::string operand_text(const Instruction& instruction, char letter) {
    const std::array fields{instruction.a, instruction.b, instruction.c};
    if (letter >= 'a' && letter <= 'c') {
        return std::string(register_names[fields[letter - 'a']]);
    }
    if (letter >= 'A' && letter <= 'C') {
        return fmt::format("$f{}", fields[letter - 'A']);
    }
    switch (letter) {
    case 'k': return std::to_string(instruction.c);
    case 'm': return fmt::format("{}({})", as_signed(instruction.value), register_names[instruction.b]);
    case 'l': return fmt::format("{:#010x}", address_of(instruction.value));
    default: return std::to_string(as_signed(instruction.value));
    }
}

} // namespace

std::optional<Register> find_register(std::string_view name) {
    const auto* found = std::ranges::find(register_names, name);
    if (found != register_names.end()) {
        return static_cast<Register>(found - register_names.begin());
    }
    const std::optional<Register> number = name.starts_with('$') ? number_in<Register>(name.substr(1)) : std::nullopt;
    return number && *number < register_names.size() ? number : std::nullopt;
}

std::string disassemble(const Instruction& instruction) {
    if (instruction.op >= Op::End) {
        return instruction.op == Op::End ? "(the end of the program)" : "(no instruction)";
    }
    const OpInfo& op = info(instruction.op);
    const std::string_view fullest_form = op.operands.substr(op.operands.find('|') + 1);
    const std::string operands =
        joined(fullest_form, ", ", [&](char letter) { return operand_text(instruction, letter); });
    return fmt::format("{}{}{}", op.spelling, operands.empty() ? "" : " ", operands);
}

} // namespace quadc::machines::mips
