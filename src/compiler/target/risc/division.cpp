// Signed division by constants. A shift or a reciprocal rounds down, so a negative dividend needs a correction.
// Branching over that correction is cheaper than computing it from the sign, and most dividends are not negative.
//
// The rewrite is legal when the divisor is a power of two from 2 to 2^30. The correction adds less than the divisor to
// a negative number, so it cannot overflow. And q - (x >> 31) is q + 1 for a negative x, and otherwise q, for every q.
// For a negative x, x / 2 is x - (x >> 1) and x % 2 is -(x & 1), so one instruction corrects each of them.
#include "target/risc/selector.h"

#include <bit>

namespace quadc::target::risc {

using ir::Op;
using ir::Operand;

/// A new register that holds `value`, plus `addend` if `tested` is negative.
Register Selector::add_if_negative(Operand value, Operand tested, std::int32_t addend) {
    const Register sum = fresh();
    assign(sum, value);
    const Register sign = tested == value ? sum : use(tested);
    emit_with_constant(set_.add_if_negative, sum, sign, addend).keeps_result = true;
    return sum;
}

void Selector::select_division(const ir::Quad& quad) {
    const Register into = register_of(quad.result);
    const std::int32_t divisor = quad.arg2.is_int() ? quad.arg2.int_value() : 0;
    if (!optimising() || !quad.arg1.is_temp() || divisor < 2 || !std::has_single_bit(quad.arg2.bits())) {
        emit_binary(quad.op == Op::Div ? set_.divide : set_.remainder, into, quad.arg1, quad.arg2);
        return;
    }
    const Register dividend = use(quad.arg1);
    const int power = std::countr_zero(quad.arg2.bits());
    const bool fits = set_.signed_immediates.hold(-divisor);
    const bool outlives = quad.arg1 != quad.result && !is_last_use(quad.arg1);
    if (divisor == 2 && (quad.op == Op::Rem || outlives)) {
        const bool is_remainder = quad.op == Op::Rem;
        const Operation& first_step = is_remainder ? set_.bit_and : set_.shift_right;
        const Register result = compute(first_step.on_immediate, ir::Type::I32, dividend, 1);
        emit(set_.reflect_if_negative, result, dividend, is_remainder ? machine().zero : dividend).keeps_result = true;
        emit_move(into, result);
    } else if (quad.op == Op::Rem && fits) {
        const Register remainder = compute(set_.bit_and.on_immediate, ir::Type::I32, dividend, divisor - 1);
        emit(set_.correct_remainder, remainder, dividend, -divisor).keeps_result = true;
        emit_move(into, remainder);
    } else if (quad.op == Op::Rem) {
        const Register biased = add_if_negative(quad.arg1, quad.arg1, divisor - 1);
        emit(set_.subtract, into, dividend, compute(set_.bit_and.on_registers, ir::Type::I32, biased, use(-divisor)));
    } else if (fits && outlives) {
        const Register quotient = compute(set_.shift_right.on_immediate, ir::Type::I32, dividend, power);
        emit(set_.correct_quotient, quotient, dividend, divisor - 1).keeps_result = true;
        emit_move(into, quotient);
    } else {
        emit(set_.shift_right.on_immediate, into, add_if_negative(quad.arg1, quad.arg1, divisor - 1), power);
    }
}

/// A quotient by a reciprocal ends with q - (x >> 31).
bool Selector::select_rounding(const ir::Quad& difference) {
    const ir::Quad* sign = definition(difference.arg2, Op::Shr);
    if (sign == nullptr || !sign->arg2.is_int(31) || use_count(difference.arg2) > 1 || machine().costs.branch > 1 ||
        !difference.arg1.is_temp() || !is_last_use(difference.arg1)) {
        return false;
    }
    emit_move(register_of(difference.result), add_if_negative(difference.arg1, sign->arg1, 1));
    return true;
}

} // namespace quadc::target::risc
