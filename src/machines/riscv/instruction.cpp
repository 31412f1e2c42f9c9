// The names of registers and rounding modes, and instructions as text.
#include "machines/riscv/instruction.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace quadc::machines::riscv {
namespace {

using RegisterTable = std::unordered_map<std::string_view, Register>;

constexpr std::array<std::string_view, 8> rounding_names{"rne", "rtz", "rdn", "rup", "rmm", "?", "?", "dyn"};

constexpr auto csr_names = std::to_array<std::pair<std::string_view, std::int32_t>>({
    {"fflags", csr::fflags},
    {"frm", csr::frm},
    {"fcsr", csr::fcsr},
    {"cycle", csr::cycle},
    {"time", csr::time},
    {"instret", csr::instret},
    {"cycleh", csr::cycle + csr::upper_half},
    {"timeh", csr::time + csr::upper_half},
    {"instreth", csr::instret + csr::upper_half},
});

RegisterTable register_table(const std::array<std::string_view, 32>& names) {
    RegisterTable table;
    for (std::size_t number = 0; number < names.size(); ++number) {
        table.emplace(names[number], number);
    }
    return table;
}

std::optional<Register> register_in(const RegisterTable& table, std::string_view name, char prefix) {
    if (const auto found = table.find(name); found != table.end()) {
        return found->second;
    }
    const std::optional<Register> number =
        name.starts_with(prefix) ? number_in<Register>(name.substr(1)) : std::nullopt;
    return number && *number < table.size() ? number : std::nullopt;
}

std::string operand_text(const Instruction& instruction, char letter) {
    switch (letter) {
    case 'd': return std::string(register_names[instruction.rd]);
    case 's': return std::string(register_names[instruction.rs1]);
    case 't': return std::string(register_names[instruction.rs2]);
    case 'D': return std::string(float_register_names[instruction.rd]);
    case 'S': return std::string(float_register_names[instruction.rs1]);
    case 'T': return std::string(float_register_names[instruction.rs2]);
    case 'R': return std::string(float_register_names[instruction.rs3]);
    case 'm':
    case 'a': return fmt::format("{}({})", instruction.value, register_names[instruction.rs1]);
    case 'p': return fmt::format("{:#010x}", address_of(instruction.value));
    case 'u':
    case 'c': return fmt::format("{:#x}", instruction.value);
    case 'z': return std::to_string(instruction.rs1);
    default: return std::to_string(instruction.value);
    }
}

} // namespace

std::optional<Register> find_register(std::string_view name) {
    static const RegisterTable table = register_table(register_names);
    return name == "fp" ? reg::s0 : register_in(table, name, 'x');
}

std::optional<Register> find_float_register(std::string_view name) {
    static const RegisterTable table = register_table(float_register_names);
    return register_in(table, name, 'f');
}

std::optional<std::int32_t> find_csr(std::string_view name) {
    const auto* found = std::ranges::find_if(csr_names, [&](const auto& row) { return row.first == name; });
    return found != csr_names.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Rounding> find_rounding(std::string_view name) {
    const auto* found = std::ranges::find(rounding_names, name);
    return found != rounding_names.end() ? std::optional(Rounding(found - rounding_names.begin())) : std::nullopt;
}

std::string spelled(std::string_view spelling, bool is_double) {
    std::string text(spelling);
    std::ranges::replace(text, '?', is_double ? 'd' : 's');
    std::ranges::replace(text, '!', is_double ? 'd' : 'w');
    return text;
}

std::string disassemble(const Instruction& instruction) {
    const OpInfo& row = info(instruction.op);
    const std::string_view letters = row.operands.substr(0, row.operands.find('|'));
    std::string text = spelled(row.spelling, instruction.is_double) + (letters.empty() ? "" : " ");
    text += joined(letters, ", ", [&](char letter) { return operand_text(instruction, letter); });
    if (instruction.rounding != Rounding::Dynamic) {
        text.append(", ").append(rounding_names[static_cast<std::size_t>(instruction.rounding)]);
    }
    return text;
}

} // namespace quadc::machines::riscv
