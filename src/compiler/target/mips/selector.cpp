// The instruction selection that only MIPS needs: system calls, branches that test only for equality or sign, and data
// at known addresses. Level 0 names each global; the higher levels use $gp, or an upper half that many share.
//
// The rewrite is legal when the globals lie exactly as DataLayout says. They do, because the file is a whole program
// and gives the address of its data segment.
#include "target/mips/selector.h"

namespace quadc::target::mips {

using codegen::Kind;
using codegen::Opcode;
using codegen::Register;
using ir::Operand;
using ir::Relation;
using ir::Type;

namespace {

constexpr Opcode system_call{"syscall", Kind::Effect};
constexpr Opcode upper_product{"mult %1, %2\nmfhi %d", Kind::Pure, 2};
constexpr Opcode near_address{"addiu %d, $gp, %i", Kind::Constant};
constexpr Opcode move_if_set{"movn %d, %1, %2"};
constexpr Opcode move_if_clear{"movz %d, %1, %2"};
constexpr Opcode float_move_if_set{"movn.s %d, %1, %2"};
constexpr Opcode float_move_if_clear{"movz.s %d, %1, %2"};
constexpr Opcode table_address{"la %d, %t", Kind::Constant, 2};
constexpr Opcode jump_to_entry{"jr %1", Kind::TableJump};

/// The number that goes in $v0.
std::optional<int> service_for(ir::Routine routine) {
    switch (routine) {
    case ir::Routine::PutInt: return 1;
    case ir::Routine::PutString: return 4;
    case ir::Routine::GetIntLine: return 5;
    case ir::Routine::GetLine: return 8;
    case ir::Routine::PutChar: return 11;
    case ir::Routine::GetChar: return 12;
    default: return std::nullopt;
    }
}

} // namespace

bool Selector::select_routine(ir::Routine routine, const ir::Quad& call) {
    const std::optional<int> service = service_for(routine);
    if (!service) {
        return false;
    }
    const bool is_input = quads().arguments(call).empty();
    codegen::RegisterSet arguments = 0;
    for (std::size_t index = 0; index < quads().arguments(call).size(); ++index) {
        const Register argument = index == 0 ? a0 : a1;
        assign(argument, quads().arguments(call)[index]);
        arguments |= set_of(argument);
    }
    load_integer(v0, *service);
    const codegen::FixedId reads = add_fixed({.reads = set_of(v0) | arguments});
    emit(system_call, is_input ? v0 : Register()).fixed = reads;
    if (call.defined()) {
        emit_move(register_of(call.result), v0);
    }
    return true;
}

void Selector::select_multiply_high(Register into, Operand left, Operand right) {
    emit_binary(upper_product, into, left, right);
}

/// Each entry is a `j`. That costs less than loading an address, and leaves the data segment to the globals.
void Selector::select_table_jump(Register index, std::int32_t table) {
    const Register offset = compute(instructions().scale_up, Type::Ptr, index, 2);
    const Register base = compute(table_address, Type::Ptr, Register(), table);
    emit(jump_to_entry, {}, compute(instructions().add_address.on_registers, Type::Ptr, base, offset), table);
}

bool Selector::can_test(const risc::Comparison& comparison, bool for_branch) const {
    const bool is_equality = comparison.relation == Relation::Equal || comparison.relation == Relation::NotEqual;
    return for_branch && (is_equality || (comparison.right.is_int(0) && !ir::is_unsigned(comparison.relation)));
}

void Selector::select_move_if(risc::Condition condition, Register into, Operand value) {
    const bool if_clear = condition.relation == Relation::Equal;
    const Opcode& opcode = quads().type_of(value) == Type::F32 ? (if_clear ? float_move_if_clear : float_move_if_set)
                                                               : (if_clear ? move_if_clear : move_if_set);
    emit(opcode, into, use(value), condition.left).keeps_result = true;
}

std::int32_t Selector::address_of(ir::GlobalId global, std::int64_t offset) const {
    return static_cast<std::int32_t>(data_start + layout_.offsets[global] + offset);
}

risc::Location Selector::locate_global(ir::GlobalId global, std::int64_t offset, bool is_indexed) {
    if (!optimising()) {
        return is_indexed || offset < 0 ? risc::Location{use(global), offset}
                                        : risc::Location{.offset = offset, .symbol = global};
    }
    const std::int64_t address = address_of(global, offset);
    if (instructions().signed_immediates.hold(address - gp_value)) {
        return {gp, address - gp_value};
    }
    const std::int32_t low = instructions().signed_immediates.low_part(address);
    return {use(static_cast<std::int32_t>(address - low)), low};
}

void Selector::load_global_address(Register into, ir::GlobalId global, std::int64_t offset) {
    const std::int32_t address = address_of(global, offset);
    if (optimising() && instructions().signed_immediates.hold(address - gp_value)) {
        emit(near_address, into, {}, static_cast<std::int32_t>(address - gp_value));
    } else if (offset < 0) {
        load_integer(into, address); // the assemblers cannot subtract from a label
    } else {
        risc::Selector::load_global_address(into, global, offset);
    }
}

} // namespace quadc::target::mips
