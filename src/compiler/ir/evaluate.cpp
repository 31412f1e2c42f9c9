// Constant folding of one quadruple.
#include "ir/evaluate.h"

namespace quadc::ir {

std::optional<Operand> fold(const Quad& quad, Operand arg1, Operand arg2) {
    const bool is_unary = info(quad.op).arg2 == Slot::Empty;
    if (!arg1.is_number() || !(is_unary || arg2.is_number())) {
        return std::nullopt;
    }
    const bool on_floats = quad.type == Type::F32;
    switch (quad.op) {
    case Op::Copy: return arg1;
    case Op::IntToFloat: return Operand::real(static_cast<float>(arg1.int_value()));
    case Op::FloatToInt: return Operand::integer(truncate(arg1.float_value()));
    case Op::Cast: return on_floats ? Operand::real(arg1.float_value()) : Operand::integer(arg1.int_value());
    case Op::Compare:
    case Op::Branch:
        return Operand::integer(on_floats ? holds(quad.relation, arg1.float_value(), arg2.float_value())
                                          : holds(quad.relation, arg1.int_value(), arg2.int_value()));
    default: break;
    }
    if (quad.op < Op::Add || quad.op > Op::ShrLogical) {
        return std::nullopt;
    }
    if (on_floats) {
        return Operand::real(apply(quad.op, arg1.float_value(), arg2.float_value()));
    }
    if (may_trap(quad.op) && arg2.is_int(0)) {
        return std::nullopt;
    }
    return Operand::integer(apply(quad.op, arg1.int_value(), arg2.int_value()));
}

} // namespace quadc::ir
