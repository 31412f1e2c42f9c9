// What RISC-V does in its own way: branches that compare two registers, and products of 64 bits.
#include "target/riscv/selector.h"

namespace quadc::target::riscv {

using codegen::Opcode;
using codegen::Register;
using ir::Op;
using ir::Operand;
using ir::Type;

namespace {

constexpr Opcode whole_product{"mul %d, %1, %2"};
constexpr Opcode upper_product{"mulh %d, %1, %2"};
constexpr Opcode whole_shift_left{"slli %d, %1, %i"};
constexpr Opcode whole_shift_right{"srai %d, %1, %i"};
constexpr Opcode whole_shift_right_logical{"srli %d, %1, %i"};

// There is no conditional move, but a branch over one move is as good.
constexpr Opcode move_unless{"b%r %1, %2, 1f\nmv %d, %3\n1:", codegen::Kind::Pure, 2};
constexpr Opcode constant_unless{"b%r %1, %2, 1f\nli %d, %i\n1:", codegen::Kind::Pure, 2};
constexpr Opcode float_move_unless{"b%r %1, %2, 1f\nfmv.s %d, %3\n1:", codegen::Kind::Pure, 2};

} // namespace

void Selector::select(const ir::Quad& quad) {
    if (quad.op != Op::Shr || width_ != Width::Bits64 || !select_quotient(quad)) {
        risc::Selector::select(quad);
    }
}

void Selector::select_multiply_high(Register into, Operand left, Operand right) {
    if (width_ == Width::Bits32) {
        emit_binary(upper_product, into, left, right);
    } else if (right.is_int() && optimising()) {
        multiply_and_shift(into, left, right.int_value(), 0);
    } else {
        emit(whole_shift_right, into, emit_binary(whole_product, fresh(Type::Ptr), left, right).result, 32);
    }
}

/// Division by a constant arrives as (x *hi m) >> n or, where m needs a 33rd bit, as ((x *hi m) + x) >> n.
bool Selector::select_quotient(const ir::Quad& shift) {
    if (!shift.arg2.is_int() || shift.arg2.int_value() < 1 || shift.arg2.int_value() > 31) {
        return false;
    }
    const ir::Quad* sum = definition(shift.arg1, Op::Add);
    const ir::Quad* product = definition(sum != nullptr ? sum->arg1 : shift.arg1, Op::MulHigh);
    if (sum != nullptr && product == nullptr) {
        product = definition(sum->arg2, Op::MulHigh);
    }
    if (product == nullptr || !product->arg2.is_int() || use_count(product->result) > 1) {
        return false;
    }
    std::int64_t factor = product->arg2.int_value();
    if (sum != nullptr) {
        if (factor >= 0 || (sum->arg1 == product->result ? sum->arg2 : sum->arg1) != product->arg1) {
            return false;
        }
        factor += std::int64_t{1} << 32;
    }
    multiply_and_shift(register_of(shift.result), product->arg1, factor, shift.arg2.int_value());
    return true;
}

/// (value * factor) >> (32 + count). The shift is applied to the constant instead, where it can leave a loop.
void Selector::multiply_and_shift(Register into, Operand value, std::int64_t factor, int count) {
    Register scaled = use(static_cast<std::int32_t>(factor));
    if (factor > INT32_MAX) {
        scaled = compute(whole_shift_left, Type::Ptr, scaled, 32);
        scaled = compute(whole_shift_right_logical, Type::Ptr, scaled, count);
    } else {
        scaled = compute(whole_shift_left, Type::Ptr, scaled, 32 - count);
    }
    emit(upper_product, into, use(value), scaled);
}

void Selector::select_branch(const risc::Comparison& comparison) {
    if (comparison.type == Type::F32) {
        branch_on(test(comparison));
        return;
    }
    const Register left = use(comparison.left);
    emit_branch(comparison.relation, left, use(comparison.right));
}

void Selector::select_move_if(const risc::Comparison& comparison, Register into, Operand value) {
    ir::Relation skips = ir::negated(comparison.relation);
    Register left;
    Register right = machine().zero;
    if (comparison.type == Type::F32) {
        const risc::Flag flag = test(comparison);
        skips = flag.is_inverted ? ir::Relation::NotEqual : ir::Relation::Equal;
        left = flag.reg;
    } else {
        left = use(comparison.left);
        right = use(comparison.right);
    }
    const bool is_short = value.is_int() && instructions_of(width_).signed_immediates.hold(value.int_value());
    const Register moved = is_short ? Register() : use(value);
    const Opcode& opcode = is_short                              ? constant_unless
                           : quads().type_of(value) == Type::F32 ? float_move_unless
                                                                 : move_unless;
    codegen::Instruction& move = emit(opcode, into, left, right);
    move.sources[2] = moved;
    move.immediate = is_short ? value.int_value() : 0;
    move.relation = skips;
    move.keeps_result = true;
}

risc::Location Selector::locate_global(ir::GlobalId global, std::int64_t offset, bool is_indexed) {
    const bool is_small = is_small_data(layout_, global);
    if (!is_indexed && (is_small || !optimising()) && offset >= 0 && offset < layout_.sizes[global]) {
        return {.offset = offset, .symbol = global};
    }
    if (is_small && optimising()) {
        return {use(layout_.order.front()), layout_.offsets[global] + offset};
    }
    if (!instructions_of(width_).signed_immediates.hold(offset) && offset > 0 && offset < layout_.sizes[global]) {
        const std::int32_t low = instructions_of(width_).signed_immediates.low_part(offset);
        const Register base = fresh(Type::Ptr);
        load_global_address(base, global, offset - low);
        return {base, low};
    }
    return {use(global), offset};
}

} // namespace quadc::target::riscv
