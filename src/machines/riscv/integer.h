// Integer arithmetic as RISC-V defines it. `Word` is the type of a register: std::uint32_t or std::uint64_t.
#pragma once

#include "machines/riscv/state.h"

#include <type_traits>

namespace quadc::machines::riscv {

template <typename Word>
constexpr auto as_signed(Word word) {
    return static_cast<std::make_signed_t<Word>>(word);
}

/// The lower 32 bits, sign-extended. This is the result of every instruction whose name ends in `w`.
constexpr std::uint64_t extended(std::uint32_t word) {
    return as_signed(word);
}

// Division never traps. A zero divisor gives all ones, and leaves the dividend as the remainder.

template <typename Word>
constexpr Word signed_quotient(Word dividend, Word divisor) {
    return divisor == 0 ? ~Word{0} : as_signed(divisor) == -1 ? 0 - dividend : as_signed(dividend) / as_signed(divisor);
}

template <typename Word>
constexpr Word signed_remainder(Word dividend, Word divisor) {
    return divisor == 0 ? dividend : as_signed(divisor) == -1 ? 0 : as_signed(dividend) % as_signed(divisor);
}

/// The result of an instruction that Machine::execute does not have, since compiled code seldom uses it. `right` is the
/// second register, and `value` the immediate.
template <typename Word>
Word compute_uncommon(Op op, Word left, Word right, int value);

/// Executes an instruction of the A extension, and returns its result.
std::uint64_t execute_atomic(const Instruction& instruction, State& state);

} // namespace quadc::machines::riscv
