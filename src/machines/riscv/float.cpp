// RISC-V defines some results that IEEE 754 leaves open: a NaN result is always the canonical NaN, and a conversion to
// an integer saturates. Those cases are handled here, on the bits.
#include "machines/riscv/float.h"

#include "machines/riscv/messages.h"

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

namespace quadc::machines::riscv {
namespace {

constexpr std::uint8_t inexact_flag = 1, invalid_flag = 16;

/// In the order of the bits of fflags, and of Rounding.
constexpr std::array host_flags{FE_INEXACT, FE_UNDERFLOW, FE_OVERFLOW, FE_DIVBYZERO, FE_INVALID};
constexpr std::array host_roundings{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};

/// A value as its bits. Examining them raises none of the host's exceptions.
template <typename Real>
struct Float {
    using Bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
    static constexpr Bits sign = Bits{1} << (8 * sizeof(Real) - 1);
    static constexpr Bits least_normal = Bits{1} << (std::numeric_limits<Real>::digits - 1);
    static constexpr Bits infinity = sign - least_normal;
    static constexpr Bits quiet = least_normal / 2;
    static constexpr Bits canonical_nan = infinity | quiet;

    Bits bits;

    static Float in_register(std::uint64_t contents) {
        return {sizeof(Real) == 8 || contents >= single_box ? static_cast<Bits>(contents) : canonical_nan};
    }

    static Float of_result(Real value) {
        const Float result{std::bit_cast<Bits>(value)};
        return result.is_nan() ? Float{canonical_nan} : result;
    }

    std::uint64_t for_register() const { return sizeof(Real) == 8 ? bits : single_box | bits; }
    Real value() const { return std::bit_cast<Real>(bits); }
    Bits magnitude() const { return bits & ~sign; }
    bool is_negative() const { return (bits & sign) != 0; }
    bool is_nan() const { return magnitude() > infinity; }
    bool is_signalling() const { return is_nan() && (bits & quiet) == 0; }
    Float with_sign(bool is_minus) const { return {magnitude() | (is_minus ? sign : 0)}; }

    /// The one bit that fclass sets.
    std::uint64_t classify() const {
        if (is_nan()) {
            return is_signalling() ? 1 << 8 : 1 << 9;
        }
        const int size = magnitude() == 0 ? 0 : magnitude() < least_normal ? 1 : magnitude() < infinity ? 2 : 3;
        return std::uint64_t{1} << (is_negative() ? 3 - size : 4 + size);
    }
};

[[noreturn, gnu::noinline]] void refuse_rounding(int mode) {
    throw Fault{messages::bad_rounding.with(mode)};
}

Rounding rounding_of(const Instruction& instruction, const State& state) {
    if (instruction.rounding != Rounding::Dynamic) {
        return instruction.rounding;
    }
    if (state.rounding > static_cast<int>(Rounding::NearestAway)) [[unlikely]] {
        refuse_rounding(state.rounding);
    }
    return static_cast<Rounding>(state.rounding);
}

/// Whether a magnitude of `whole` and a fraction of `rest / (2 * half)` rounds away from zero.
bool rounds_away(Rounding mode, bool is_negative, std::uint64_t whole, std::uint64_t rest, std::uint64_t half) {
    switch (mode) {
    case Rounding::TowardZero: return false;
    case Rounding::Down: return is_negative && rest > 0;
    case Rounding::Up: return !is_negative && rest > 0;
    case Rounding::NearestAway: return rest >= half;
    default: return rest > half || (rest == half && whole % 2 == 1);
    }
}

/// The result is sign-extended, even if it is unsigned.
template <typename Integer, typename Real>
std::int64_t to_integer(Float<Real> number, Rounding mode, State& state) {
    using Limits = std::numeric_limits<Integer>;
    constexpr int digits = std::numeric_limits<Real>::digits;
    constexpr std::uint64_t hidden_bit = Float<Real>::least_normal;
    const bool is_negative = number.is_negative() && !number.is_nan();
    const auto field = static_cast<int>(number.magnitude() / hidden_bit);
    const std::uint64_t mantissa = number.magnitude() % hidden_bit + (field > 0 ? hidden_bit : 0);
    const int exponent = std::max(field, 1) - (std::numeric_limits<Real>::max_exponent - 1) - (digits - 1);

    const int shift = std::clamp(-exponent, 0, 63);
    std::uint64_t whole = exponent > 0 ? mantissa << std::min(exponent, 63) : mantissa >> shift;
    const std::uint64_t rest = mantissa & ((std::uint64_t{1} << shift) - 1);
    whole += rest > 0 && rounds_away(mode, is_negative, whole, rest, std::uint64_t{1} << (shift - 1)) ? 1 : 0;

    const std::uint64_t most = is_negative ? 0 - static_cast<std::uint64_t>(Limits::min()) : Limits::max();
    if (exponent > 64 - digits || whole > most) {
        state.float_flags |= invalid_flag;
        whole = most;
    } else if (rest > 0) {
        state.float_flags |= inexact_flag;
    }
    return static_cast<std::make_signed_t<Integer>>(is_negative ? 0 - whole : whole);
}

template <typename Real>
bool compare_floats(Op op, Float<Real> left, Float<Real> right, State& state) {
    if (left.is_nan() || right.is_nan()) {
        state.float_flags |= op != Op::Feq || left.is_signalling() || right.is_signalling() ? invalid_flag : 0;
        return false;
    }
    return op == Op::Feq   ? left.value() == right.value()
           : op == Op::Flt ? left.value() < right.value()
                           : left.value() <= right.value();
}

/// If one operand is a NaN, the result is the other operand. -0 counts as less than +0.
template <typename Real>
Float<Real> min_or_max(Op op, Float<Real> left, Float<Real> right, State& state) {
    state.float_flags |= left.is_signalling() || right.is_signalling() ? invalid_flag : 0;
    if (left.is_nan() || right.is_nan()) {
        return !left.is_nan() ? left : !right.is_nan() ? right : Float<Real>{Float<Real>::canonical_nan};
    }
    const bool is_less = left.is_negative() != right.is_negative() ? left.is_negative() : left.value() < right.value();
    return is_less == (op == Op::Fmin) ? left : right;
}

template <typename Real>
Real multiply_add(Op op, const Instruction& instruction, Float<Real> left, Float<Real> right, State& state) {
    const Real addend = Float<Real>::in_register(state.floats[instruction.rs3]).value();
    // Zero times infinity is invalid even if the addend is a quiet NaN, which hosts do not agree on.
    if (std::min(left.magnitude(), right.magnitude()) == 0 &&
        std::max(left.magnitude(), right.magnitude()) == Float<Real>::infinity) {
        state.float_flags |= invalid_flag;
    }
    return std::fma(op == Op::Fnmsub || op == Op::Fnmadd ? -left.value() : left.value(), right.value(),
                    op == Op::Fmsub || op == Op::Fnmadd ? -addend : addend);
}

/// The instructions that round to a float, in the host's current mode.
template <typename Real>
[[gnu::always_inline]] inline void calculate(Op op, const Instruction& instruction, State& state) {
    const std::uint64_t source = state.floats[instruction.rs1];
    const auto left = Float<Real>::in_register(source);
    const auto right = Float<Real>::in_register(state.floats[instruction.rs2]);
    const std::uint64_t integer = state.registers[instruction.rs1];
    Real result = 0;
    switch (op) {
    case Op::Fadd: result = left.value() + right.value(); break;
    case Op::Fsub: result = left.value() - right.value(); break;
    case Op::Fmul: result = left.value() * right.value(); break;
    case Op::Fdiv: result = left.value() / right.value(); break;
    case Op::Fsqrt: result = std::sqrt(left.value()); break;
    case Op::FcvtFromW: result = static_cast<Real>(static_cast<std::int32_t>(integer)); break;
    case Op::FcvtFromWu: result = static_cast<Real>(std::int64_t{static_cast<std::uint32_t>(integer)}); break;
    case Op::FcvtFromL: result = static_cast<Real>(static_cast<std::int64_t>(integer)); break;
    case Op::FcvtFromLu: result = std::abs(static_cast<Real>(integer)); break; // a host may round 0 down to -0
    case Op::FcvtToSingle: result = static_cast<Real>(Float<double>::in_register(source).value()); break;
    case Op::FcvtToDouble: result = Float<float>::in_register(source).value(); break;
    default: result = multiply_add(op, instruction, left, right, state);
    }
    state.floats[instruction.rd] = Float<Real>::of_result(result).for_register();
}

/// This reads and writes the registers itself and is not inlined, so that the C++ compiler cannot move the arithmetic
/// past a change of mode.
template <typename Real>
[[gnu::noinline]] void calculate_apart(const Instruction& instruction, State& state) {
    calculate<Real>(instruction.op, instruction, state);
}

template <typename Real>
[[gnu::noinline]] void calculate_in_mode(Rounding mode, const Instruction& instruction, State& state) {
    if (mode == Rounding::NearestAway) {
        throw Fault{messages::no_ties_away.with()};
    }
    std::fesetround(host_roundings[static_cast<std::size_t>(mode)]);
    calculate_apart<Real>(instruction, state);
    std::fesetround(FE_TONEAREST);
}

template <typename Real, Op Operation>
void calculate_rounded(const Instruction& instruction, State& state) {
    const Rounding mode = rounding_of(instruction, state);
    if (mode == Rounding::NearestEven) [[likely]] {
        calculate<Real>(Operation, instruction, state);
    } else {
        calculate_in_mode<Real>(mode, instruction, state);
    }
}

/// The operation is a constant, so each copy of this function keeps only one case of the switch.
template <typename Real, Op Operation>
void execute_at_precision(const Instruction& instruction, State& state, Width width) {
    using Bits = typename Float<Real>::Bits;
    const auto left = Float<Real>::in_register(state.floats[instruction.rs1]);
    const auto right = Float<Real>::in_register(state.floats[instruction.rs2]);
    const auto give_float = [&](Float<Real> result) { state.floats[instruction.rd] = result.for_register(); };
    const auto give = [&](std::uint64_t result) {
        state.registers[instruction.rd] = width == Width::Bits64 ? result : static_cast<std::uint32_t>(result);
    };
    switch (Operation) {
    case Op::Fsgnj: return give_float(left.with_sign(right.is_negative()));
    case Op::Fsgnjn: return give_float(left.with_sign(!right.is_negative()));
    case Op::Fsgnjx: return give_float(left.with_sign(left.is_negative() != right.is_negative()));
    case Op::Fmin:
    case Op::Fmax: return give_float(min_or_max(Operation, left, right, state));
    case Op::Feq:
    case Op::Flt:
    case Op::Fle: return give(compare_floats(Operation, left, right, state) ? 1 : 0);
    case Op::Fclass: return give(left.classify());
    case Op::FmvToInteger: return give(static_cast<std::make_signed_t<Bits>>(state.floats[instruction.rs1]));
    case Op::FmvFromInteger: return give_float({static_cast<Bits>(state.registers[instruction.rs1])});
    case Op::FcvtToW: return give(to_integer<std::int32_t>(left, rounding_of(instruction, state), state));
    case Op::FcvtToWu: return give(to_integer<std::uint32_t>(left, rounding_of(instruction, state), state));
    case Op::FcvtToL: return give(to_integer<std::int64_t>(left, rounding_of(instruction, state), state));
    case Op::FcvtToLu: return give(to_integer<std::uint64_t>(left, rounding_of(instruction, state), state));
    default: return calculate_rounded<Real, Operation>(instruction, state);
    }
}

template <Op Operation>
void execute_float(const Instruction& instruction, State& state, Width width) {
    if (instruction.is_double || Operation == Op::FcvtToDouble) {
        execute_at_precision<double, Operation>(instruction, state, width);
    } else {
        execute_at_precision<float, Operation>(instruction, state, width);
    }
}

template <std::size_t... Number>
constexpr auto list_float_operations(std::index_sequence<Number...> /*numbers*/) {
    return std::array<FloatOperation, sizeof...(Number)>{execute_float<Op(first_float_operation + Number)>...};
}

} // namespace

const std::array<FloatOperation, float_operation_count> float_operations =
    list_float_operations(std::make_index_sequence<float_operation_count>());

FlagCollector::FlagCollector(State& state) : state_(state) {
    if (std::fetestexcept(FE_ALL_EXCEPT) != 0) {
        std::feclearexcept(FE_ALL_EXCEPT);
    }
}

FlagCollector::~FlagCollector() {
    const int raised = std::fetestexcept(FE_ALL_EXCEPT);
    for (std::size_t bit = 0; bit < host_flags.size(); ++bit) {
        state_.float_flags |= (raised & host_flags[bit]) != 0 ? 1 << bit : 0;
    }
}

} // namespace quadc::machines::riscv
