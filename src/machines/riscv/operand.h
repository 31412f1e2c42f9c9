// An operand of an instruction or directive, as it was written. A name such as `a0` may be a register or a label, and
// only the instruction decides which.
#pragma once

#include "machines/riscv/object.h"

#include <optional>
#include <string>
#include <string_view>

namespace quadc::machines::riscv {

struct Operand {
    enum class Kind : std::uint8_t { Missing, Word, String, Real, Expression };

    Kind kind = Kind::Missing;
    std::string_view text{}; ///< of a word, a string or a numeral, without its sign
    Expression value{};      ///< a word or a string stands here as a symbol, unless it names a constant
    Relocation relocation = Relocation::None;
    bool is_negated = false; ///< whether a minus sign stands before the text
    bool is_parenthesised = false;
    std::string_view base{};               ///< as in "8(sp)"
    std::optional<std::int64_t> repeats{}; ///< as in ".word 0:100"

    Range range() const { return value.range; }

    /// Whether it is an expression and nothing more.
    bool is_plain() const {
        return kind != Kind::Missing && kind != Kind::Real && relocation == Relocation::None && base.empty();
    }

    bool is_constant() const { return is_plain() && value.is_constant(); }
    bool is_within(std::int64_t least, std::int64_t most) const {
        return is_constant() && value.constant >= least && value.constant <= most;
    }

    /// The name that it consists of, which may be in quotes, or nothing.
    std::string_view name() const;
};

/// The value of a decimal, hexadecimal, binary or octal numeral, if it fits in 64 bits.
std::optional<std::uint64_t> integer_value(std::string_view numeral);

/// The bytes of a string or a character constant, which is given with its quotes.
std::string string_value(std::string_view literal);

} // namespace quadc::machines::riscv
