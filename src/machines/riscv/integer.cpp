// The upper halves of products, unsigned division, bit manipulation and the atomic instructions.
#include "machines/riscv/integer.h"

#include "machines/riscv/messages.h"
#include "support/failure.h"

#include <algorithm>
#include <bit>

namespace quadc::machines::riscv {
namespace {

template <typename Word>
Word unsigned_upper_product(Word left, Word right) {
    return static_cast<Word>(static_cast<__uint128_t>(left) * right >> 8 * sizeof(Word));
}

/// A negative factor is 2^N less than the same bits read as unsigned. So the other factor is subtracted from the upper
/// half.
template <typename Word>
Word correction_for(Word signed_factor, Word other) {
    return as_signed(signed_factor) < 0 ? other : 0;
}

template <typename Word>
Word unsigned_quotient(Word dividend, Word divisor) {
    return divisor != 0 ? dividend / divisor : ~Word{0};
}

template <typename Word>
Word unsigned_remainder(Word dividend, Word divisor) {
    return divisor != 0 ? dividend % divisor : dividend;
}

template <typename Word>
Word or_combined(Word word) {
    for (Word byte = 0xff; byte != 0; byte <<= 8) {
        word |= (word & byte) != 0 ? byte : 0;
    }
    return word;
}

template <typename Word>
Word reversed_bytes(Word word) {
    Word reversed = 0;
    for (std::size_t count = 0; count < sizeof(Word); ++count, word >>= 8) {
        reversed = reversed << 8 | (word & 0xff);
    }
    return reversed;
}

template <typename Word>
Word combine_atomically(Op op, Word old, Word given) {
    switch (op) {
    case Op::Amoadd: return old + given;
    case Op::Amoxor: return old ^ given;
    case Op::Amoand: return old & given;
    case Op::Amoor: return old | given;
    case Op::Amomin: return std::min(as_signed(old), as_signed(given));
    case Op::Amomax: return std::max(as_signed(old), as_signed(given));
    case Op::Amominu: return std::min(old, given);
    case Op::Amomaxu: return std::max(old, given);
    default: return given;
    }
}

template <typename Word>
std::int64_t execute_atomic_of_size(const Instruction& instruction, State& state) {
    const std::uint64_t address = state.registers[instruction.rs1];
    const auto given = static_cast<Word>(state.registers[instruction.rs2]);
    if (address % sizeof(Word) != 0) {
        throw Fault{messages::misaligned.with(address, sizeof(Word))};
    }
    const Word old = state.memory.load<Word>(address);
    if (instruction.op == Op::Lr) {
        state.reservation = address;
    } else if (instruction.op == Op::Sc) {
        const bool is_reserved = state.reservation == address;
        state.memory.store(address, is_reserved ? given : old);
        state.reservation.reset();
        return is_reserved ? 0 : 1;
    } else {
        state.memory.store(address, combine_atomically(instruction.op, old, given));
    }
    return as_signed(old);
}

} // namespace

template <typename Word>
Word compute_uncommon(Op op, Word left, Word right, int value) {
    const auto low = static_cast<std::uint32_t>(left);
    const auto right_low = static_cast<std::uint32_t>(right);
    const auto amount = static_cast<int>(right % 64);
    switch (op) {
    case Op::Mulh:
        return unsigned_upper_product(left, right) - correction_for(left, right) - correction_for(right, left);
    case Op::Mulhsu: return unsigned_upper_product(left, right) - correction_for(left, right);
    case Op::Mulhu: return unsigned_upper_product(left, right);
    case Op::Divu: return unsigned_quotient(left, right);
    case Op::Remu: return unsigned_remainder(left, right);
    case Op::Divuw: return extended(unsigned_quotient(low, right_low));
    case Op::Remuw: return extended(unsigned_remainder(low, right_low));
    case Op::AddUw: return Word{low} + right;
    case Op::Sh1addUw: return (Word{low} << 1) + right;
    case Op::Sh2addUw: return (Word{low} << 2) + right;
    case Op::Sh3addUw: return (Word{low} << 3) + right;
    case Op::SlliUw: return Word{low} << value;
    case Op::Andn: return left & ~right;
    case Op::Orn: return left | ~right;
    case Op::Xnor: return ~(left ^ right);
    case Op::Min: return std::min(as_signed(left), as_signed(right));
    case Op::Max: return std::max(as_signed(left), as_signed(right));
    case Op::Minu: return std::min(left, right);
    case Op::Maxu: return std::max(left, right);
    case Op::Rol: return std::rotl(left, amount);
    case Op::Ror: return std::rotr(left, amount);
    case Op::Rori: return std::rotr(left, value);
    case Op::Rolw: return extended(std::rotl(low, amount));
    case Op::Rorw: return extended(std::rotr(low, amount));
    case Op::Roriw: return extended(std::rotr(low, value));
    case Op::Clz: return std::countl_zero(left);
    case Op::Ctz: return std::countr_zero(left);
    case Op::Cpop: return std::popcount(left);
    case Op::Clzw: return std::countl_zero(low);
    case Op::Ctzw: return std::countr_zero(low);
    case Op::Cpopw: return std::popcount(low);
    case Op::SextB: return Word(int{static_cast<std::int8_t>(left)});
    case Op::SextH: return static_cast<std::int16_t>(left);
    case Op::ZextH: return static_cast<std::uint16_t>(left);
    case Op::OrcB: return or_combined(left);
    case Op::Rev8: return reversed_bytes(left);
    default: throw InternalError("a RISC-V instruction has no meaning");
    }
}

template std::uint32_t compute_uncommon(Op, std::uint32_t, std::uint32_t, int);
template std::uint64_t compute_uncommon(Op, std::uint64_t, std::uint64_t, int);

std::uint64_t execute_atomic(const Instruction& instruction, State& state) {
    return instruction.is_double ? execute_atomic_of_size<std::uint64_t>(instruction, state)
                                 : execute_atomic_of_size<std::uint32_t>(instruction, state);
}

} // namespace quadc::machines::riscv
