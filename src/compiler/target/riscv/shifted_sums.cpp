// Instruction selection for integer sums with the extension Zba. `sh1add`, `sh2add` and `sh3add` compute (x << k) + y,
// and so also multiply by 3, 5 and 9. Their use for addresses is in target/risc/addressing.cpp.
//
// The rewrite is legal when the covered quadruples come from `definition` (see codegen/selector.h). On RV64 these
// instructions work on whole registers, and may leave a result that is not sign-extended. So there the result goes only
// to an instruction that ends in `w`, which reads the low 32 bits and extends its own result.
#include "target/riscv/selector.h"

#include <utility>

namespace quadc::target::riscv {

using codegen::Register;
using ir::Op;
using ir::Operand;
using ir::Type;

std::optional<Selector::ShiftedSum> Selector::as_shifted_sum(const ir::Quad* sum) const {
    if (sum == nullptr || sum->op != Op::Add || sum->type != Type::I32) {
        return std::nullopt;
    }
    for (const auto& [shifted, addend] : {std::pair(sum->arg1, sum->arg2), std::pair(sum->arg2, sum->arg1)}) {
        const ir::Quad* shift = definition(shifted, Op::Shl);
        if (shift != nullptr && addend.is_temp() && shift->arg2.is_int() && shift->arg2.int_value() >= 1 &&
            shift->arg2.int_value() <= 3) {
            return ShiftedSum{shift->arg1, shift->arg2.int_value(), addend};
        }
    }
    return std::nullopt;
}

std::optional<Selector::ShiftedSum> Selector::foldable_sum(Operand value) const {
    return value.is_temp() && use_count(value) == 1 ? as_shifted_sum(definition(value, Op::Add)) : std::nullopt;
}

/// A register whose low 32 bits are the value.
Register Selector::use_low_word(Operand value, int depth) {
    constexpr int deepest = 8;
    const std::optional<ShiftedSum> sum = depth < deepest ? foldable_sum(value) : std::nullopt;
    if (!sum) {
        return use(value);
    }
    const Register shifted = use_low_word(sum->shifted, depth + 1);
    const Register addend = use_low_word(sum->addend, depth + 1);
    return compute(instructions_of(width_).add_scaled[sum->count - 1], Type::Ptr, addend, shifted);
}

bool Selector::select_shifted_sum(const ir::Quad& quad) {
    const risc::InstructionSet& set = instructions_of(width_);
    if (width_ == Width::Bits32) {
        const std::optional<ShiftedSum> sum = as_shifted_sum(&quad);
        if (sum) {
            emit_binary(set.add_scaled[sum->count - 1], register_of(quad.result), sum->addend, sum->shifted);
        }
        return sum.has_value();
    }
    const bool is_on_words = quad.op == Op::Add || quad.op == Op::Sub || quad.op == Op::Mul || quad.op == Op::Shl;
    if (!is_on_words || quad.type != Type::I32 || (!foldable_sum(quad.arg1) && !foldable_sum(quad.arg2))) {
        return false;
    }
    const risc::Operation& operation = quad.op == Op::Shl ? set.shift_left : set.add;
    const risc::Immediates immediates = quad.op == Op::Shl ? risc::Immediates{0, 31} : set.signed_immediates;
    const Register left = use_low_word(quad.arg1, 0);
    if ((quad.op == Op::Add || quad.op == Op::Shl) && quad.arg2.is_int() && immediates.hold(quad.arg2.int_value())) {
        emit(operation.on_immediate, register_of(quad.result), left, quad.arg2.int_value());
    } else {
        const codegen::Opcode& opcode = quad.op == Op::Sub   ? set.subtract
                                        : quad.op == Op::Mul ? set.multiply
                                                             : operation.on_registers;
        emit(opcode, register_of(quad.result), left, use_low_word(quad.arg2, 0));
    }
    return true;
}

} // namespace quadc::target::riscv
