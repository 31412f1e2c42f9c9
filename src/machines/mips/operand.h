// An operand of an instruction or directive, as it was written.
#pragma once

#include "machines/mips/instruction.h"
#include "support/source.h"

#include <span>

namespace quadc::machines::mips {

struct Operand {
    enum class Kind : std::uint8_t { Label, Register, FloatRegister, Integer, Real, String, BaseAlone };

    Kind kind = Kind::Label;
    Range range{};
    std::string_view text{};
    Word value = 0;          ///< a register's number, an integer, or what is added to a label
    std::uint32_t scope = 0; ///< for a label defined in a macro, which expansion it belongs to
    std::optional<Register> base{};
    std::optional<Word> repeats{}; ///< as in ".word 0:100"
    bool has_addend = false;       ///< as in "table+8"
    double real = 0;               ///< the value of a Real

    Operand negated() const;
    Operand plus(const Operand& addend) const;
    Operand repeated(const Operand& count) const;

    bool fits_signed_half() const { return kind == Kind::Integer && value + 0x8000 <= 0xffff; }
    bool fits_unsigned_half() const { return kind == Kind::Integer && value <= 0xffff; }
};

/// Whether operands suit a form, which has a letter for each. Besides the letters of instructions.def, `w` is any
/// integer, `x` an integer or a register, `r` a real number, `s` a string, and `M` an address in any notation.
bool suits(std::span<const Operand> operands, std::string_view form);

/// A form in words: "register, register, label".
std::string describe_form(std::string_view form);

} // namespace quadc::machines::mips
