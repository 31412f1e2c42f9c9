// The ways in which instructions may be written: machine instructions, other names for them, and pseudo-instructions
// that may stand for several. instructions.def explains the letters for operands.
#pragma once

#include "machines/riscv/operand.h"

#include <span>
#include <string>
#include <vector>

namespace quadc::machines::riscv {

/// How a form becomes machine instructions.
enum class Expansion : std::uint8_t {
    Single,
    Constant, ///< li
    Address,  ///< la, which reads the global offset table in position-independent code
    Relative, ///< auipc into rs1, and then the instruction
    Call,     ///< the same for jalr
    Extend,   ///< two shifts, where there is no instruction that extends a value
};

struct Form {
    std::string_view operands;
    Instruction preset; ///< the fields that no operand gives
    Expansion expansion = Expansion::Single;

    Extension extension() const;
    bool needs_64_bits() const;
};

/// The forms of a mnemonic in the order in which to try them. Empty for an unknown mnemonic.
std::span<const Form> forms_of(const std::string& mnemonic);
std::vector<std::string_view> all_mnemonics();

/// The form's instruction with these operands, if they suit it. An operand that the linker must supply is left as zero.
std::optional<Instruction> match(const Form& form, std::span<const Operand> operands, Width width);

/// A form in words: "(register, register, label)".
std::string describe(const Form& form, Width width);

} // namespace quadc::machines::riscv
