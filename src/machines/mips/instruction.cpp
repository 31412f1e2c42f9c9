// The names of registers, and instructions as text.
#include "machines/mips/instruction.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace quadc::machines::mips {
namespace {

std::optional<Register> numbered_register(std::string_view name) {
    if (!name.starts_with('$')) {
        return std::nullopt;
    }
    Register number = 0;
    const char* end = name.data() + name.size();
    const std::from_chars_result read = std::from_chars(name.data() + 1, end, number);
    const bool is_valid = read.ec == std::errc() && read.ptr == end && number < register_names.size();
    return is_valid ? std::optional(number) : std::nullopt;
}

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
    return numbered_register(name);
}

std::string disassemble(const Instruction& instruction) {
    if (instruction.op == Op::End) {
        return "(the end of the program)";
    }
    const OpInfo& op = info(instruction.op);
    std::string text(op.spelling);
    std::string_view separator = " ";
    const std::string_view fullest_form = op.operands.substr(op.operands.find('|') + 1);
    for (const char letter : fullest_form) {
        text += separator;
        text += operand_text(instruction, letter);
        separator = ", ";
    }
    return text;
}

} // namespace quadc::machines::mips
