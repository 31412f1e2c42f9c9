// The instruction selection that only RISC-V needs: branches that compare two registers, products of 64 bits, and the
// addresses of globals.
//
// The rewrite is legal when, for a quotient by one 64-bit multiplication, the shift count is from 1 to 31, so that the
// scaled constant fits; and when, for two stores of zero as one, they are consecutive quadruples that clear
// neighbouring words of a local object, the first at a multiple of eight bytes.
#include "target/riscv/selector.h"

namespace quadc::target::riscv {

using codegen::Opcode;
using codegen::Register;
using ir::Op;
using ir::Operand;
using ir::Type;

namespace {

constexpr Opcode whole_product{"mul %d, %1, %2", codegen::Kind::Pure, 1, codegen::Work::Multiply};
constexpr Opcode upper_product{"mulh %d, %1, %2", codegen::Kind::Pure, 1, codegen::Work::Multiply};
constexpr Opcode whole_shift_left{"slli %d, %1, %i"};
constexpr Opcode whole_shift_right{"srai %d, %1, %i"};
constexpr Opcode whole_shift_right_logical{"srli %d, %1, %i"};

constexpr Opcode table_address{"lla %d, %t", codegen::Kind::Constant, 2};

// It goes through t6, because a processor predicts that a jump through ra or t0 is a return.
constexpr Opcode jump_to_entry_32{"lw t6, 0(%1)\njr t6", codegen::Kind::TableJump, 2};
constexpr Opcode jump_to_entry_64{"ld t6, 0(%1)\njr t6", codegen::Kind::TableJump, 2};

} // namespace

void Selector::select(const ir::Quad& quad) {
    if (extensions_.zbb && optimising() && select_bit_manipulation(quad)) {
        return;
    }
    if (extensions_.zba && optimising() && select_shifted_sum(quad)) {
        return;
    }
    const bool has_patterns = width_ == Width::Bits64 && optimising();
    const bool is_covered = has_patterns && (select_quotient(quad) || select_pair_of_zeros(quad));
    if (!is_covered && !select_operation_if(quad)) {
        risc::Selector::select(quad);
    }
}

/// Two neighbours in a local array are cleared by one store, if they start on a multiple of eight bytes.
bool Selector::select_pair_of_zeros(const ir::Quad& first) {
    const auto clears_element = [](const ir::Quad& quad) {
        return quad.op == Op::Store && (quad.type == Type::I32 || quad.type == Type::F32) && quad.arg1.is_local() &&
               quad.arg2.is_int() && quad.result == Operand::zero(quad.type);
    };
    if (!clears_element(first) || !clears_element(next_quad()) || next_quad().arg1 != first.arg1 ||
        first.arg2.int_value() % 2 != 0 || !next_quad().arg2.is_int(first.arg2.int_value() + 1)) {
        return false;
    }
    risc::Selector::select(
        {Op::Store, Type::Ptr, first.arg1, Operand::integer(first.arg2.int_value() / 2), Operand::integer(0)});
    skip_next_quad();
    return true;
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
    if (shift.op != Op::Shr || !shift.arg2.is_int() || shift.arg2.int_value() < 1 || shift.arg2.int_value() > 31) {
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

/// Each entry is the address of a block.
void Selector::select_table_jump(Register index, std::int32_t table) {
    const risc::InstructionSet& set = instructions_of(width_);
    const int scale = width_ == Width::Bits64 ? 3 : 2;
    const Register base = compute(table_address, Type::Ptr, Register(), table);
    const Register entry = machine().costs.has_scaled_add ? compute(set.add_scaled[scale - 1], Type::Ptr, base, index)
                                                          : compute(set.add_address.on_registers, Type::Ptr, base,
                                                                    compute(set.scale_up, Type::Ptr, index, scale));
    emit(width_ == Width::Bits64 ? jump_to_entry_64 : jump_to_entry_32, {}, entry).immediate = table;
}

bool Selector::can_test(const risc::Comparison& /*comparison*/, bool /*for_branch*/) const {
    return true;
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

/// The linker refuses an address that is out of the code's reach, even in code that never runs. So an offset that
/// leads far outside its object is added at run time.
void Selector::load_global_address(Register into, ir::GlobalId global, std::int64_t offset) {
    constexpr std::int64_t margin = 1 << 20;
    if (offset >= -margin && offset <= layout_.sizes[global] + margin) {
        risc::Selector::load_global_address(into, global, offset);
    } else {
        emit_binary(instructions_of(width_).add_address.on_registers, into, global,
                    Operand::integer(static_cast<std::int32_t>(offset)));
    }
}

} // namespace quadc::target::riscv
