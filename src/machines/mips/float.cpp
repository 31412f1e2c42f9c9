// Executes the single-precision instructions. Where MIPS leaves a result open, it is the one that MARS gets from Java.
#include "machines/mips/machine.h"

#include "support/failure.h"

#include <bit>
#include <cmath>

namespace quadc::machines::mips {
namespace {

constexpr Word float_sign = 0x80000000;
constexpr Word canonical_nan = 0x7fc00000;
constexpr float int_limit = 2147483648.0F;

Word bits_of(float value) {
    return std::isnan(value) ? canonical_nan : std::bit_cast<Word>(value);
}

/// For trunc, round, floor and ceil: whatever is out of range gives the greatest integer.
Word whole_or_greatest(float whole) {
    return whole >= -int_limit && whole < int_limit ? static_cast<std::int32_t>(whole) : INT32_MAX;
}

/// For cvt.w.s, which drops the fraction and saturates.
Word saturated(float value) {
    if (std::isnan(value)) {
        return 0;
    }
    return value < -int_limit ? INT32_MIN : whole_or_greatest(std::trunc(value));
}

} // namespace

bool execute_float(const Instruction& instruction, State& state) {
    Word& result = state.floats[instruction.a];
    const Word bits = state.floats[instruction.b];
    const auto a = std::bit_cast<float>(result);
    const auto b = std::bit_cast<float>(bits);
    const auto c = std::bit_cast<float>(state.floats[instruction.c]);
    Word& integer_a = state.registers[instruction.a];
    const Word integer_b = state.registers[instruction.b];
    bool& flag = state.flags[instruction.c % state.flags.size()];
    switch (instruction.op) {
    case Op::Lwc1: result = state.memory.load<Word>(integer_b + instruction.value); break;
    case Op::Swc1: state.memory.store(integer_b + instruction.value, result); break;
    case Op::Mfc1: integer_a = bits; break;
    case Op::Mtc1: result = integer_b; break;
    case Op::AddS: result = bits_of(b + c); break;
    case Op::SubS: result = bits_of(b - c); break;
    case Op::MulS: result = bits_of(b * c); break;
    case Op::DivS: result = bits_of(b / c); break;
    case Op::SqrtS: result = bits_of(std::sqrt(b)); break;
    case Op::AbsS: result = bits & ~float_sign; break;
    case Op::NegS: result = bits ^ float_sign; break;
    case Op::MovS: result = bits; break;
    case Op::CvtSW: result = bits_of(static_cast<float>(as_signed(bits))); break;
    case Op::CvtWS: result = saturated(b); break;
    case Op::TruncWS: result = whole_or_greatest(std::trunc(b)); break;
    case Op::RoundWS: result = whole_or_greatest(std::nearbyint(b)); break;
    case Op::FloorWS: result = whole_or_greatest(std::floor(b)); break;
    case Op::CeilWS: result = whole_or_greatest(std::ceil(b)); break;
    case Op::CEqS: flag = a == b; break;
    case Op::CLtS: flag = a < b; break;
    case Op::CLeS: flag = a <= b; break;
    case Op::Movt: integer_a = flag ? integer_b : integer_a; break;
    case Op::Movf: integer_a = flag ? integer_a : integer_b; break;
    case Op::MovtS: result = flag ? bits : result; break;
    case Op::MovfS: result = flag ? result : bits; break;
    case Op::MovnS: result = state.registers[instruction.c] != 0 ? bits : result; break;
    case Op::MovzS: result = state.registers[instruction.c] == 0 ? bits : result; break;
    case Op::Bc1t: return flag;
    case Op::Bc1f: return !flag;
    default: throw InternalError("a MIPS floating-point instruction has no meaning");
    }
    return false;
}

} // namespace quadc::machines::mips
