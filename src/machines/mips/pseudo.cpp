// The table of MARS's pseudo-instructions, and the expanders of those that take no address. As in MARS, some expansions
// are longer than necessary, and `ble` with a small constant can overflow.
#include "machines/mips/expansion.h"

namespace quadc::machines::mips {
namespace expanders {
namespace {

void from_zero(const Expansion& e) {
    e.emit(e.op, e.a, reg::zero, e.last.value);
}

void complement(const Expansion& e) {
    e.emit(Op::Nor, e.a, e.last.value, reg::zero);
}

void absolute(const Expansion& e) {
    e.emit_with(Op::Sra, reg::at, e.last.value, 31);
    e.emit(Op::Xor, e.a, reg::at, e.last.value);
    e.emit(Op::Subu, e.a, e.a, reg::at);
}

void with_immediate(const Expansion& e) {
    e.emit_with(e.op, e.a, e.b, e.last.value);
}

void with_register(const Expansion& e) {
    e.emit(e.op, e.a, e.b, e.in_register(e.last));
}

void with_wide(const Expansion& e) {
    e.emit(e.op, e.a, e.b, e.load_wide(e.last));
}

void set_equal(const Expansion& e) {
    with_register(e);
    e.emit_with(Op::Ori, reg::at, reg::zero, 1);
    e.emit(Op::Sltu, e.a, e.a, reg::at);
}

void set_unequal(const Expansion& e) {
    with_register(e);
    e.emit(Op::Sltu, e.a, reg::zero, e.a);
}

void set_greater(const Expansion& e) {
    e.emit(e.op, e.a, e.in_register(e.last), e.b);
}

void invert_truth(const Expansion& e) {
    e.emit_with(Op::Ori, reg::at, reg::zero, 1);
    e.emit(Op::Subu, e.a, reg::at, e.a);
}

void set_at_least(const Expansion& e) {
    with_register(e);
    invert_truth(e);
}

void set_at_most(const Expansion& e) {
    set_greater(e);
    invert_truth(e);
}

void branch_always(const Expansion& e) {
    e.code.emit({Op::Bgez}, Part::NamedTarget, e.last);
}

void branch_on_zero(const Expansion& e) {
    e.branch(e.op, e.a, reg::zero);
}

void branch_on_constant(const Expansion& e) {
    e.branch(e.op, e.in_register(e.second), e.a);
}

/// Sets $at if the first operand is less than the second, and branches on that with `other`.
void branch_on_less(const Expansion& e) {
    if (e.second.fits_signed_half()) {
        e.emit_with(e.op == Op::Slt ? Op::Slti : Op::Sltiu, reg::at, e.a, e.second.value);
    } else {
        e.emit(e.op, reg::at, e.a, e.in_register(e.second));
    }
    e.branch(e.other, reg::at, reg::zero);
}

void branch_on_greater(const Expansion& e) {
    const bool is_wide = e.second.kind == Operand::Kind::Integer && !e.second.fits_signed_half();
    if (e.op == Op::Slt && is_wide) {
        Operand successor = e.second;
        ++successor.value;
        e.emit(Op::Slt, reg::at, e.a, e.load_wide(successor));
        e.branch(e.other == Op::Bne ? Op::Beq : Op::Bne, reg::at, reg::zero);
    } else {
        e.emit(e.op, reg::at, e.in_register(e.second), e.a);
        e.branch(e.other, reg::at, reg::zero);
    }
}

void branch_at_most_small(const Expansion& e) {
    e.emit_with(Op::Addi, reg::at, e.a, ~Word{0});
    e.emit_with(Op::Slti, reg::at, reg::at, e.second.value);
    e.branch(Op::Bne, reg::at, reg::zero);
}

void move_pair_from_float(const Expansion& e) {
    e.emit(Op::Mfc1, e.a, e.last.value, 0);
    e.emit(Op::Mfc1, e.register_after(e.a), e.register_after(e.last.value), 0);
}

void move_pair_to_float(const Expansion& e) {
    e.emit(Op::Mtc1, e.last.value, e.a, 0);
    e.emit(Op::Mtc1, e.register_after(e.last.value), e.register_after(e.a), 0);
}

void call_through(const Expansion& e) {
    e.emit(Op::Jalr, reg::ra, e.a, reg::zero);
}

/// A rotation is a shift by `op`, combined with a shift in the `other` direction for the bits that fall out.
void rotate_by_constant(const Expansion& e) {
    e.emit_with(e.other, reg::at, e.b, (32 - e.last.value) % 32);
    e.emit_with(e.op, e.a, e.b, e.last.value);
    e.emit(Op::Or, e.a, e.a, reg::at);
}

void rotate_by_register(const Expansion& e) {
    e.emit(Op::Subu, reg::at, reg::zero, e.last.value);
    e.emit(e.other, reg::at, e.b, reg::at);
    e.emit(e.op, e.a, e.b, e.last.value);
    e.emit(Op::Or, e.a, e.a, reg::at);
}

void through_hi_lo(const Expansion& e) {
    e.emit_pair(e.op, e.b, e.in_register(e.last));
    e.emit(e.other, e.a, reg::zero, reg::zero);
}

void divide_checked(const Expansion& e) {
    if (e.last.kind == Operand::Kind::Register) {
        e.require(Op::Bne, e.last.value, reg::zero);
    }
    through_hi_lo(e);
}

void multiply_checked(const Expansion& e) {
    e.emit_pair(e.op, e.b, e.in_register(e.last));
    e.emit(Op::Mfhi, reg::at, reg::zero, reg::zero);
    if (e.op == Op::Mult) {
        e.emit(Op::Mflo, e.a, reg::zero, reg::zero);
        e.emit_with(Op::Sra, e.a, e.a, 31);
    }
    e.require(Op::Beq, reg::at, e.op == Op::Mult ? e.a : reg::zero);
    e.emit(Op::Mflo, e.a, reg::zero, reg::zero);
}

// clang-format off
constexpr auto table = std::to_array<Pseudo>({
    {"move",  "ab",     from_zero,             Op::Addu},
    {"neg",   "ab",     from_zero,             Op::Sub},
    {"negu",  "ab",     from_zero,             Op::Subu},
    {"not",   "ab",     complement},
    {"abs",   "ab",     absolute},
    {"li",    "aw",     load_address},
    {"la",    "aM",     load_address},

    {"add",   "abi",    with_immediate,        Op::Addi},
    {"add",   "abw",    with_wide,             Op::Add},
    {"addi",  "abw",    with_wide,             Op::Add},
    {"addu",  "abw",    with_wide,             Op::Addu},
    {"addiu", "abw",    with_wide,             Op::Addu},
    {"sub",   "abw",    with_register,         Op::Sub},
    {"subi",  "abw",    with_register,         Op::Sub},
    {"subu",  "abw",    with_wide,             Op::Subu},
    {"subiu", "abw",    with_wide,             Op::Subu},
    {"and",   "abu|au", with_immediate,        Op::Andi},
    {"or",    "abu|au", with_immediate,        Op::Ori},
    {"xor",   "abu|au", with_immediate,        Op::Xori},
    {"andi",  "au",     with_immediate,        Op::Andi},
    {"ori",   "au",     with_immediate,        Op::Ori},
    {"xori",  "au",     with_immediate,        Op::Xori},
    {"andi",  "abw|aw", with_wide,             Op::And},
    {"ori",   "abw|aw", with_wide,             Op::Or},
    {"xori",  "abw|aw", with_wide,             Op::Xor},
    {"rol",   "abh",    rotate_by_constant,    Op::Sll,   Op::Srl},
    {"ror",   "abh",    rotate_by_constant,    Op::Srl,   Op::Sll},
    {"rol",   "abc",    rotate_by_register,    Op::Sllv,  Op::Srlv},
    {"ror",   "abc",    rotate_by_register,    Op::Srlv,  Op::Sllv},

    {"mul",   "abw",    with_register,         Op::Mul},
    {"mulu",  "abx",    through_hi_lo,         Op::Multu, Op::Mflo},
    {"mulo",  "abx",    multiply_checked,      Op::Mult},
    {"mulou", "abx",    multiply_checked,      Op::Multu},
    {"div",   "abx",    divide_checked,        Op::Div,   Op::Mflo},
    {"divu",  "abx",    divide_checked,        Op::Divu,  Op::Mflo},
    {"rem",   "abx",    divide_checked,        Op::Div,   Op::Mfhi},
    {"remu",  "abx",    divide_checked,        Op::Divu,  Op::Mfhi},

    {"seq",   "abx",    set_equal,             Op::Subu},
    {"sne",   "abx",    set_unequal,           Op::Subu},
    {"sgt",   "abx",    set_greater,           Op::Slt},
    {"sgtu",  "abx",    set_greater,           Op::Sltu},
    {"sge",   "abx",    set_at_least,          Op::Slt},
    {"sgeu",  "abx",    set_at_least,          Op::Sltu},
    {"sle",   "abx",    set_at_most,           Op::Slt},
    {"sleu",  "abx",    set_at_most,           Op::Sltu},

    {"b",     "l",      branch_always},
    {"beqz",  "al",     branch_on_zero,        Op::Beq},
    {"bnez",  "al",     branch_on_zero,        Op::Bne},
    {"beq",   "awl",    branch_on_constant,    Op::Beq},
    {"bne",   "awl",    branch_on_constant,    Op::Bne},
    {"blt",   "axl",    branch_on_less,        Op::Slt,   Op::Bne},
    {"bltu",  "axl",    branch_on_less,        Op::Sltu,  Op::Bne},
    {"bge",   "axl",    branch_on_less,        Op::Slt,   Op::Beq},
    {"bgeu",  "axl",    branch_on_less,        Op::Sltu,  Op::Beq},
    {"bgt",   "axl",    branch_on_greater,     Op::Slt,   Op::Bne},
    {"bgtu",  "axl",    branch_on_greater,     Op::Sltu,  Op::Bne},
    {"ble",   "ail",    branch_at_most_small},
    {"ble",   "axl",    branch_on_greater,     Op::Slt,   Op::Beq},
    {"bleu",  "axl",    branch_on_greater,     Op::Sltu,  Op::Beq},
    {"jalr",  "a",      call_through},
    {"mfc1.d", "aB",    move_pair_from_float},
    {"mtc1.d", "aB",    move_pair_to_float},

    {"lw",    "aM",     access,                Op::Lw},
    {"lh",    "aM",     access,                Op::Lh},
    {"lhu",   "aM",     access,                Op::Lhu},
    {"lb",    "aM",     access,                Op::Lb},
    {"lbu",   "aM",     access,                Op::Lbu},
    {"lwl",   "aM",     access,                Op::Lwl},
    {"lwr",   "aM",     access,                Op::Lwr},
    {"ll",    "aM",     access,                Op::Ll},
    {"sw",    "aM",     access,                Op::Sw},
    {"sh",    "aM",     access,                Op::Sh},
    {"sb",    "aM",     access,                Op::Sb},
    {"swl",   "aM",     access,                Op::Swl},
    {"swr",   "aM",     access,                Op::Swr},
    {"sc",    "aM",     access,                Op::Sc},
    {"lwc1",  "AM",     access,                Op::Lwc1},
    {"l.s",   "AM",     access,                Op::Lwc1},
    {"swc1",  "AM",     access,                Op::Swc1},
    {"s.s",   "AM",     access,                Op::Swc1},
    {"ldc1",  "AM",     access,                Op::Ldc1},
    {"l.d",   "AM",     access,                Op::Ldc1},
    {"sdc1",  "AM",     access,                Op::Sdc1},
    {"s.d",   "AM",     access,                Op::Sdc1},
    {"ulw",   "aM",     access_unaligned_word, Op::Lwl,   Op::Lwr},
    {"usw",   "aM",     access_unaligned_word, Op::Swl,   Op::Swr},
    {"ulh",   "aM",     load_unaligned_half,   Op::Lb},
    {"ulhu",  "aM",     load_unaligned_half,   Op::Lbu},
    {"ush",   "aM",     store_unaligned_half},
    {"ld",    "aM",     access_pair,           Op::Lw},
    {"sd",    "aM",     access_pair,           Op::Sw},
});
// clang-format on

} // namespace
} // namespace expanders

std::span<const Pseudo> pseudo_table() {
    return expanders::table;
}

void expand(const Pseudo& pseudo, std::span<const Operand> operands, ObjectCode& code) {
    if (operands.empty()) {
        code.emit({pseudo.op});
        return;
    }
    const Operand& second = operands[operands.size() == 3 ? 1 : 0];
    pseudo.expander({code, pseudo.op, pseudo.other, static_cast<Register>(operands.front().value),
                     static_cast<Register>(second.value), operands.back(), second});
}

} // namespace quadc::machines::mips
