// Executes the floating-point instructions. Where MIPS leaves a result open, it is the one that MARS gets from Java, or
// that SPIM gets from C on an x86 processor.
#include "machines/mips/state.h"

#include "machines/mips/messages.h"
#include "support/failure.h"

#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

namespace quadc::machines::mips {
namespace {

constexpr int double_ops_distance = static_cast<int>(Op::AddD) - static_cast<int>(Op::AddS);
static_assert(static_cast<int>(Op::MovzD) - static_cast<int>(Op::MovzS) == double_ops_distance);

void demand_even(Register number) {
    if (number % 2 != 0) {
        throw Fault{messages::odd_register.with(number)};
    }
}

template <typename Real>
Real real_in(const State& state, Register number) {
    if constexpr (std::is_same_v<Real, float>) {
        return std::bit_cast<float>(state.floats[number]);
    } else {
        return state.double_in(number);
    }
}

void set_real(State& state, Register number, float value) {
    state.floats[number] = std::bit_cast<Word>(value);
}

void set_real(State& state, Register number, double value) {
    state.set_double(number, value);
}

/// Arithmetic always gives the same NaN. On SPIM, its sign bit is set.
template <typename Real>
void set_result(State& state, Register number, Real value) {
    const Real nan = std::copysign(std::numeric_limits<Real>::quiet_NaN(), Real(state.is_spim() ? -1 : 1));
    set_real(state, number, std::isnan(value) ? nan : value);
}

/// On MARS, cvt.w saturates, and the others give the greatest integer for whatever is out of range.
Word to_integer(Op op, double value, bool is_spim) {
    const double nearest = is_spim ? std::trunc(value + 0.5) : std::nearbyint(value);
    const double whole = op == Op::RoundWS   ? nearest
                         : op == Op::FloorWS ? std::floor(value)
                         : op == Op::CeilWS  ? std::ceil(value)
                                             : std::trunc(value);
    const double checked = is_spim ? whole : value;
    if (checked >= INT32_MIN && checked <= INT32_MAX) {
        return static_cast<std::int32_t>(whole);
    }
    if (is_spim || (op == Op::CvtWS && value < 0)) {
        return INT32_MIN;
    }
    return op == Op::CvtWS && std::isnan(value) ? 0 : INT32_MAX;
}

/// MARS takes a flag's number up to 31. Past the last flag, it reads flag 0 and writes none.
bool flag_of(const State& state, Register number) {
    return state.flags[number < flag_count ? number : 0];
}

void compare(Op op, double left, double right, Register flag, State& state) {
    if (state.is_spim() && op != Op::CEqS && std::isunordered(left, right)) {
        throw Fault{messages::unordered.with()};
    }
    if (flag < flag_count) {
        state.flags[flag] = op == Op::CEqS ? left == right : op == Op::CLtS ? left < right : left <= right;
    }
}

/// `op` is the single-precision instruction that does the same.
template <typename Real>
void execute_in_precision(Op op, const Instruction& instruction, State& state) {
    const auto in = [&](Register number) { return real_in<Real>(state, number); };
    const auto move_if = [&](bool holds) {
        const Real kept = in(instruction.a);
        const Real moved = in(instruction.b);
        set_real(state, instruction.a, holds ? moved : kept);
    };
    const Register a = instruction.a;
    const Register b = instruction.b;
    const Register c = instruction.c;
    switch (op) {
    case Op::AddS: return set_result(state, a, in(b) + in(c));
    case Op::SubS: return set_result(state, a, in(b)-in(c));
    case Op::MulS: return set_result(state, a, in(b)*in(c));
    case Op::DivS: return set_result(state, a, in(b) / in(c));
    case Op::SqrtS: return set_result(state, a, std::sqrt(in(b)));
    case Op::AbsS: return set_real(state, a, std::abs(in(b)));
    case Op::NegS: return set_real(state, a, -in(b));
    case Op::MovS: return move_if(true);
    case Op::CvtSW: return set_real(state, a, static_cast<Real>(as_signed(state.floats[b])));
    case Op::CvtWS:
    case Op::TruncWS:
    case Op::RoundWS:
    case Op::FloorWS:
    case Op::CeilWS: state.floats[a] = to_integer(op, in(b), state.is_spim()); return;
    case Op::CEqS:
    case Op::CLtS:
    case Op::CLeS: return compare(op, in(a), in(b), c, state);
    case Op::MovtS: return move_if(flag_of(state, c));
    case Op::MovfS: return move_if(!flag_of(state, c));
    case Op::MovnS: return move_if(state.registers[c] != 0);
    case Op::MovzS: return move_if(state.registers[c] == 0);
    default: throw InternalError("a MIPS floating-point instruction has no meaning");
    }
}

/// SPIM moves a double as two words, so it needs only a word's alignment.
void transfer_double(const Instruction& instruction, Word address, State& state) {
    demand_even(instruction.a);
    if (address % sizeof(double) != 0 && !state.is_spim()) {
        throw Fault{messages::misaligned.with(address, sizeof(double))};
    }
    for (const Word half : {0, 1}) {
        Word& word = state.floats[instruction.a + half];
        if (instruction.op == Op::Ldc1) {
            word = state.memory.load<Word>(address + 4 * half);
        } else {
            state.memory.store(address + 4 * half, word);
        }
    }
}

} // namespace

double State::double_in(Register number) const {
    demand_even(number);
    return std::bit_cast<double>(std::uint64_t{floats[number + 1]} << 32 | floats[number]);
}

void State::set_double(Register number, double value) {
    demand_even(number);
    floats[number] = static_cast<Word>(std::bit_cast<std::uint64_t>(value));
    floats[number + 1] = std::bit_cast<std::uint64_t>(value) >> 32;
}

bool execute_float(const Instruction& instruction, State& state) {
    const auto [op, a, b, c, value] = instruction;
    Word& integer = state.registers[a];
    const Word address = state.registers[b] + value;
    switch (op) {
    case Op::Lwc1: state.floats[a] = state.memory.load<Word>(address); break;
    case Op::Swc1: state.memory.store(address, state.floats[a]); break;
    case Op::Ldc1:
    case Op::Sdc1: transfer_double(instruction, address, state); break;
    case Op::Mfc1: integer = state.floats[b]; break;
    case Op::Mtc1: state.floats[a] = state.registers[b]; break;
    case Op::CvtDS: set_result<double>(state, a, real_in<float>(state, b)); break;
    case Op::CvtSD: set_result(state, a, static_cast<float>(state.double_in(b))); break;
    case Op::Movt: integer = flag_of(state, c) ? state.registers[b] : integer; break;
    case Op::Movf: integer = flag_of(state, c) ? integer : state.registers[b]; break;
    case Op::Bc1t: return flag_of(state, c);
    case Op::Bc1f: return !flag_of(state, c);
    default:
        if (op < Op::AddD) {
            execute_in_precision<float>(op, instruction, state);
        } else {
            execute_in_precision<double>(static_cast<Op>(static_cast<int>(op) - double_ops_distance), instruction,
                                         state);
        }
    }
    return false;
}

} // namespace quadc::machines::mips
