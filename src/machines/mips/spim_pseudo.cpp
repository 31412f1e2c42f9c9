// The pseudo-instructions that SPIM has and MARS lacks, and those that SPIM expands in its own way. forms.cpp lists the
// ones that they have in common.
#include "machines/mips/expansion.h"

#include <bit>

namespace quadc::machines::mips {
namespace spim_expanders {
namespace {

bool fits(Op op, Word value) {
    const bool is_logical = op == Op::Andi || op == Op::Ori || op == Op::Xori || op == Op::Lui;
    return (is_logical ? value : value + 0x8000) <= 0xffff;
}

/// Uses `immediate` if the value fits in it, and otherwise `general` with the value in $at.
void operate(const Expansion& e, Op immediate, Op general, Register to, Register from, Word value) {
    if (fits(immediate, value)) {
        e.emit_with(immediate, to, from, value);
    } else if (from == reg::zero && (immediate == Op::Ori || immediate == Op::Addi || immediate == Op::Addiu)) {
        e.load_as_spim(to, value);
    } else {
        e.emit(general, to, from, e.load_as_spim(reg::at, value));
    }
}

void warn_unless(const Expansion& e, bool is_in_range, std::string_view field) {
    if (!is_in_range) {
        e.code.diagnostics().warning(e.last.range, messages::wide_value, as_signed(e.last.value), field, "SPIM");
    }
}

/// Branches over the next `count` instructions.
void skip(const Expansion& e, Op op, Register left, Register right, Word count) {
    e.code.emit({op, 0, left, right, static_cast<Word>(e.code.instruction_count() + 1 + count)});
}

void load_constant(const Expansion& e) {
    e.load_as_spim(e.a, e.last.value);
}

/// A `lui` whose operand is too large does not shift it.
void load_as_it_is(const Expansion& e) {
    warn_unless(e, false, "16 bits");
    load_constant(e);
}

/// A label that is already defined counts as a constant.
void load_address_of(const Expansion& e) {
    const Operand& address = e.last;
    const Register base = address.base.value_or(reg::zero);
    const std::optional<Word> start = address.kind == Operand::Kind::Label ? e.code.find(address) : 0;
    if (start && base == reg::zero) {
        e.load_as_spim(e.a, *start + address.value);
    } else if (start) {
        operate(e, Op::Addi, Op::Add, e.a, base, *start + address.value);
    } else if (base == reg::zero) {
        e.load_wide(address, e.a);
    } else {
        e.emit(Op::Add, e.a, base, e.load_wide(address));
    }
}

void load_single(const Expansion& e) {
    e.emit(Op::Mtc1, e.a, e.load_as_spim(reg::at, std::bit_cast<Word>(static_cast<float>(e.last.real))), 0);
}

void load_double(const Expansion& e) {
    const auto bits = std::bit_cast<std::uint64_t>(e.last.real);
    e.emit(Op::Mtc1, e.a, e.load_as_spim(reg::at, static_cast<Word>(bits)), 0);
    const Register upper = e.register_after(e.a);
    e.emit(Op::Mtc1, upper, e.load_as_spim(reg::at, bits >> 32), 0);
}

void absolute_value(const Expansion& e) {
    if (e.a != e.last.value) {
        e.emit(Op::Addu, e.a, reg::zero, e.last.value);
    }
    skip(e, Op::Bgez, e.last.value, reg::zero, 1);
    e.emit(Op::Sub, e.a, reg::zero, e.last.value);
}

void with_constant(const Expansion& e) {
    operate(e, e.op, e.other, e.a, e.b, e.last.value);
}

void with_half_constant(const Expansion& e) {
    warn_unless(e, fits(e.op, e.last.value), "16 bits");
    with_constant(e);
}

void subtract_constant(const Expansion& e) {
    operate(e, e.op, e.other, e.a, e.b, 0 - e.last.value);
}

void through_at(const Expansion& e) {
    e.emit(e.op, e.a, e.b, e.in_register(e.last));
}

void multiply_by_constant(const Expansion& e) {
    e.emit(Op::Mul, e.a, e.b, e.load_as_spim(reg::at, e.last.value));
}

void shift_by_constant(const Expansion& e) {
    warn_unless(e, e.last.value < 32, "a shift distance");
    e.emit_with(e.op, e.a, e.b, e.last.value % 32);
}

/// With $zero for the result, this is the basic instruction alone, as gcc writes it.
void divide_by(const Expansion& e) {
    if (e.last.kind == Operand::Kind::Integer && e.last.value == 0) {
        e.code.diagnostics().error(e.last.range, messages::constant_zero_divisor);
    } else if (e.last.kind == Operand::Kind::Register && e.a != reg::zero) {
        e.require(Op::Bne, e.last.value, reg::zero);
    }
    e.emit_pair(e.op, e.b, e.in_register(e.last));
    if (e.a != reg::zero) {
        e.emit(e.other, e.a, reg::zero, reg::zero);
    }
}

/// Sets the result to `otherwise` unless the branch is taken, and leaves the taken case for the caller to finish.
void set_unless(const Expansion& e, Op branch, Register right, Word otherwise) {
    skip(e, branch, e.b, right, 2);
    e.emit_with(Op::Ori, e.a, reg::zero, otherwise);
    skip(e, Op::Beq, reg::zero, reg::zero, 1);
}

void set_on_equality(const Expansion& e) {
    set_unless(e, e.op, e.in_register(e.last), 0);
    e.emit_with(Op::Ori, e.a, reg::zero, 1);
}

void set_unless_greater(const Expansion& e) {
    const Register right = e.in_register(e.last);
    set_unless(e, Op::Bne, right, 1);
    e.emit(e.op, e.a, e.b, right);
}

void set_unless_less(const Expansion& e) {
    const Register right = e.in_register(e.last);
    set_unless(e, Op::Bne, right, 1);
    e.emit(e.op, e.a, right, e.b);
}

void branch_on_value(const Expansion& e) {
    e.branch(e.op, e.a, e.in_register(e.second));
}

/// Compares with the constant plus one, which wraps for the greatest integer.
void branch_on_successor(const Expansion& e) {
    operate(e, Op::Slti, Op::Slt, reg::at, e.a, e.second.value + 1);
    e.branch(e.op, reg::at, reg::zero);
}

/// With Beq for `op` this is `bgtu`, and with Bne it is `bleu`.
void branch_on_unsigned(const Expansion& e) {
    e.load_as_spim(reg::at, e.second.value);
    if (e.op == Op::Beq) {
        skip(e, Op::Beq, reg::at, e.a, 2);
    } else {
        e.branch(Op::Beq, reg::at, e.a);
    }
    e.emit(Op::Sltu, reg::at, e.a, reg::at);
    e.branch(e.op, reg::at, reg::zero);
}

void branch_and_link(const Expansion& e) {
    e.branch(Op::Bgezal, reg::zero, reg::zero);
}

void jump_to_register(const Expansion& e) {
    e.emit(Op::Jr, 0, e.a, 0);
}

void jump_to_label(const Expansion& e) {
    e.branch(e.op, 0, 0);
}

void call_register(const Expansion& e) {
    e.emit(Op::Jalr, &e.last == &e.second ? reg::ra : e.a, e.last.value, 0);
}

// clang-format off
constexpr auto table = std::to_array<Pseudo>({
    {"li",    "aw",     load_constant},
    {"lui",   "aw",     load_as_it_is},
    {"la",    "aM",     load_address_of},
    {"li.s",  "Ar",     load_single},
    {"li.d",  "Ar",     load_double},
    {"abs",   "ab",     absolute_value},
    {"sync",  "",       nullptr,                Op::Nop},
    {"ssnop", "",       nullptr,                Op::Nop},

    {"add",   "abw|aw", with_constant,          Op::Addi,  Op::Add},
    {"addu",  "abw|aw", with_constant,          Op::Addiu, Op::Addu},
    {"and",   "abw|aw", with_constant,          Op::Andi,  Op::And},
    {"or",    "abw|aw", with_constant,          Op::Ori,   Op::Or},
    {"xor",   "abw|aw", with_constant,          Op::Xori,  Op::Xor},
    {"slt",   "abw|aw", with_constant,          Op::Slti,  Op::Slt},
    {"sltu",  "abw|aw", with_constant,          Op::Sltiu, Op::Sltu},
    {"addi",  "abw|aw", with_half_constant,     Op::Addi,  Op::Add},
    {"addiu", "abw|aw", with_half_constant,     Op::Addiu, Op::Addu},
    {"andi",  "abw|aw", with_half_constant,     Op::Andi,  Op::And},
    {"ori",   "abw|aw", with_half_constant,     Op::Ori,   Op::Or},
    {"xori",  "abw|aw", with_half_constant,     Op::Xori,  Op::Xor},
    {"slti",  "abw|aw", with_half_constant,     Op::Slti,  Op::Slt},
    {"sltiu", "abw|aw", with_half_constant,     Op::Sltiu, Op::Sltu},
    {"sub",   "abw|aw", subtract_constant,      Op::Addi,  Op::Add},
    {"subu",  "abw|aw", subtract_constant,      Op::Addiu, Op::Addu},
    {"nor",   "abw|au", through_at,             Op::Nor},
    {"sll",   "abc",    through_at,             Op::Sllv},
    {"sll",   "abw",    shift_by_constant,      Op::Sll},
    {"sllv",  "abw|aw", shift_by_constant,      Op::Sll},
    {"srl",   "abc",    through_at,             Op::Srlv},
    {"srl",   "abw",    shift_by_constant,      Op::Srl},
    {"srlv",  "abw|aw", shift_by_constant,      Op::Srl},
    {"sra",   "abc",    through_at,             Op::Srav},
    {"sra",   "abw",    shift_by_constant,      Op::Sra},
    {"srav",  "abw|aw", shift_by_constant,      Op::Sra},

    {"mul",   "abw",    multiply_by_constant},
    {"div",   "abx",    divide_by,              Op::Div,   Op::Mflo},
    {"divu",  "abx",    divide_by,              Op::Divu,  Op::Mflo},
    {"rem",   "abx",    divide_by,              Op::Div,   Op::Mfhi},
    {"remu",  "abx",    divide_by,              Op::Divu,  Op::Mfhi},

    {"seq",   "abx",    set_on_equality,        Op::Beq},
    {"sne",   "abx",    set_on_equality,        Op::Bne},
    {"sle",   "abx",    set_unless_greater,     Op::Slt},
    {"sleu",  "abx",    set_unless_greater,     Op::Sltu},
    {"sge",   "abx",    set_unless_less,        Op::Slt},
    {"sgeu",  "abx",    set_unless_less,        Op::Sltu},

    {"beq",   "awl",    branch_on_value,        Op::Beq},
    {"bne",   "awl",    branch_on_value,        Op::Bne},
    {"bgt",   "awl",    branch_on_successor,    Op::Beq},
    {"ble",   "awl",    branch_on_successor,    Op::Bne},
    {"bgtu",  "awl",    branch_on_unsigned,     Op::Beq},
    {"bleu",  "awl",    branch_on_unsigned,     Op::Bne},
    {"bal",   "l",      branch_and_link},
    {"j",     "a",      jump_to_register},
    {"jr",    "l",      jump_to_label,          Op::J},
    {"jal",   "a|ab",   call_register},
    {"jalr",  "a",      call_register},
    {"jalr",  "l",      jump_to_label,          Op::Jal},

    {"lw",    "aM",     expanders::access,      Op::Lw},
    {"lh",    "aM",     expanders::access,      Op::Lh},
    {"lhu",   "aM",     expanders::access,      Op::Lhu},
    {"lb",    "aM",     expanders::access,      Op::Lb},
    {"lbu",   "aM",     expanders::access,      Op::Lbu},
    {"lwl",   "aM",     expanders::access,      Op::Lwl},
    {"lwr",   "aM",     expanders::access,      Op::Lwr},
    {"ll",    "aM",     expanders::access,      Op::Ll},
    {"sw",    "aM",     expanders::access,      Op::Sw},
    {"sh",    "aM",     expanders::access,      Op::Sh},
    {"sb",    "aM",     expanders::access,      Op::Sb},
    {"swl",   "aM",     expanders::access,      Op::Swl},
    {"swr",   "aM",     expanders::access,      Op::Swr},
    {"sc",    "aM",     expanders::access,      Op::Sc},
    {"lwc1",  "AM",     expanders::access,      Op::Lwc1},
    {"l.s",   "AM",     expanders::access,      Op::Lwc1},
    {"swc1",  "AM",     expanders::access,      Op::Swc1},
    {"s.s",   "AM",     expanders::access,      Op::Swc1},
    {"ldc1",  "AM",     expanders::access,      Op::Ldc1},
    {"l.d",   "AM",     expanders::access,      Op::Ldc1},
    {"sdc1",  "AM",     expanders::access,      Op::Sdc1},
    {"s.d",   "AM",     expanders::access,      Op::Sdc1},
});
// clang-format on

} // namespace
} // namespace spim_expanders

std::span<const Pseudo> spim_pseudo_table() {
    return spim_expanders::table;
}

} // namespace quadc::machines::mips
