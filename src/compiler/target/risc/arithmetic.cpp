// Instruction selection for constants, arithmetic and conversions, and the dispatch of every other quadruple.
//
// The rewrite is legal when a constant becomes an immediate operand only if it is in the instruction's range. Shifts
// and additions may always replace a multiplication by a constant, because both wrap modulo 2^32.
#include "target/risc/selector.h"

#include "ir/evaluate.h"
#include "ir/multiply.h"

namespace quadc::target::risc {

using ir::Op;
using ir::Operand;
using ir::Type;

void Selector::select(const ir::Quad& quad) {
    switch (quad.op) {
    case Op::Compare: return select_compare(quad);
    case Op::Branch: return select_branch(quad);
    case Op::Select: return select_choice(quad);
    case Op::IntToFloat:
    case Op::FloatToInt:
    case Op::Cast: return select_conversion(quad);
    case Op::Address: return select_address(quad);
    case Op::Load:
    case Op::Store: return select_access(quad);
    case Op::Distance: return select_distance(quad);
    default: return quad.type == Type::F32 ? select_float_arithmetic(quad) : select_integer_arithmetic(quad);
    }
}

void Selector::load_constant(Register into, Operand constant) {
    if (constant.is_global()) {
        load_global_address(into, constant.global(), 0);
    } else if (constant.is_local()) {
        emit(set_.local_address, into).slot = slot_of(constant);
    } else if (constant.is_float()) {
        emit(set_.bits_to_float, into, use(constant.int_value()));
    } else {
        load_integer(into, constant.int_value());
    }
}

void Selector::load_integer(Register into, std::int32_t value) {
    const bool is_short = set_.signed_immediates.hold(value) || set_.logical_immediates.hold(value);
    const bool is_upper = set_.signed_immediates.low_part(value) == 0;
    emit(is_short ? set_.short_constant : is_upper ? set_.upper_constant : set_.long_constant, into, {}, value);
}

void Selector::select_integer_arithmetic(const ir::Quad& quad) {
    const Register into = register_of(quad.result);
    const bool is_swapped = quad.arg1.is_int() && ir::is_commutative(quad.op);
    const Operand left = is_swapped ? quad.arg2 : quad.arg1;
    const Operand right = is_swapped ? quad.arg1 : quad.arg2;
    switch (quad.op) {
    case Op::Add: return apply(set_.add, set_.signed_immediates, into, left, right);
    case Op::And: return apply(set_.bit_and, set_.logical_immediates, into, left, right);
    case Op::Or: return apply(set_.bit_or, set_.logical_immediates, into, left, right);
    case Op::Xor: return apply(set_.bit_xor, set_.logical_immediates, into, left, right);
    case Op::Shl: return shift(set_.shift_left, into, left, right);
    case Op::Shr: return shift(set_.shift_right, into, left, right);
    case Op::ShrLogical: return shift(set_.shift_right_logical, into, left, right);
    case Op::Mul: return multiply(into, left, right);
    case Op::MulHigh: return select_multiply_high(into, left, right);
    case Op::Neg: emit(set_.subtract, into, machine().zero, use(left)); return;
    case Op::Div:
    case Op::Rem: return select_division(quad);
    default: break;
    }
    if (right.is_int() && set_.signed_immediates.hold(-std::int64_t{right.int_value()})) {
        emit(set_.add.on_immediate, into, use(left), -right.int_value());
    } else if (!select_rounding(quad)) {
        emit_binary(set_.subtract, into, left, right);
    }
}

void Selector::apply(const Operation& operation, Immediates range, Register into, Operand left, Operand right) {
    if (right.is_int() && range.hold(right.int_value())) {
        emit(operation.on_immediate, into, use(left), right.int_value());
    } else {
        emit_binary(operation.on_registers, into, left, right);
    }
}

codegen::Instruction& Selector::emit_with_constant(const Operation& operation, Register into, Register left,
                                                   std::int32_t right) {
    return set_.signed_immediates.hold(right) ? emit(operation.on_immediate, into, left, right)
                                              : emit(operation.on_registers, into, left, use(right));
}

void Selector::shift(const Operation& operation, Register into, Operand value, Operand count) {
    constexpr Immediates counts{0, 31};
    apply(operation, counts, into, value,
          count.is_int() ? Operand::integer(counts.low_part(count.int_value())) : count);
}

void Selector::multiply(Register into, Operand left, Operand right) {
    const auto steps = optimising() && right.is_int() ? ir::plan_multiplication(right.int_value(), machine().costs)
                                                      : std::vector<ir::MultiplyStep>();
    if (steps.empty()) {
        emit_binary(set_.multiply, into, left, right);
        return;
    }
    std::vector<Register> values{use(left)};
    for (const ir::MultiplyStep& step : steps) {
        const Register next = &step == &steps.back() ? into : fresh();
        switch (step.op) {
        case Op::Shl: emit(set_.shift_left.on_immediate, next, values[step.left], step.right); break;
        case Op::Add: emit(set_.add.on_registers, next, values[step.left], values[step.right]); break;
        case Op::Sub: emit(set_.subtract, next, values[step.left], values[step.right]); break;
        default: emit(set_.subtract, next, machine().zero, values[step.left]);
        }
        values.push_back(next);
    }
}

void Selector::select_float_arithmetic(const ir::Quad& quad) {
    const Register into = register_of(quad.result);
    switch (quad.op) {
    case Op::Add: emit_binary(set_.float_add, into, quad.arg1, quad.arg2); break;
    case Op::Sub: emit_binary(set_.float_subtract, into, quad.arg1, quad.arg2); break;
    case Op::Mul: emit_binary(set_.float_multiply, into, quad.arg1, quad.arg2); break;
    case Op::Div: emit_binary(set_.float_divide, into, quad.arg1, quad.arg2); break;
    default: emit(set_.float_negate, into, use(quad.arg1));
    }
}

void Selector::select_conversion(const ir::Quad& quad) {
    const Register into = register_of(quad.result);
    const bool is_from_float = quads().type_of(quad.arg1) == Type::F32;
    if (quad.op == Op::IntToFloat) {
        emit(set_.int_to_float, into, use(quad.arg1));
    } else if (quad.op == Op::FloatToInt && set_.truncates_in_place) {
        emit(set_.bits_from_float, into, compute(set_.float_to_int, Type::F32, use(quad.arg1)));
    } else if (quad.op == Op::FloatToInt) {
        emit(set_.float_to_int, into, use(quad.arg1));
    } else if (is_from_float == (quad.type == Type::F32)) {
        assign(into, quad.arg1);
    } else {
        emit(is_from_float ? set_.bits_from_float : set_.bits_to_float, into, use(quad.arg1));
    }
}

} // namespace quadc::target::risc
