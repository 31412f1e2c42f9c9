// The tables of MIPS. Only arithmetic that cannot trap is used, and only immediates that are in range.
#include "target/mips/machine.h"

namespace quadc::target::mips {

using codegen::Kind;
using codegen::Register;
using codegen::registers;

namespace {

constexpr risc::InstructionSet instruction_set{
    .signed_immediates = {-32768, 32767},
    .logical_immediates = {0, 65535},
    .stack_pointer = Register(29),

    .short_constant = {"li %d, %i", Kind::Constant},
    .upper_constant = {"lui %d, %u", Kind::Constant},
    .long_constant = {"li %d, %i", Kind::Constant, 2},
    .global_address = {"la %d, %s", Kind::Constant, 2},
    .local_address = {"addiu %d, $sp, %i", Kind::Constant},

    .add = {{"addu %d, %1, %2"}, {"addiu %d, %1, %i"}},
    .subtract = {"subu %d, %1, %2"},
    .multiply = {"mul %d, %1, %2"},
    .divide = {"div %1, %2\nmflo %d", Kind::Read, 2},
    .remainder = {"div %1, %2\nmfhi %d", Kind::Read, 2},
    .bit_and = {{"and %d, %1, %2"}, {"andi %d, %1, %i"}},
    .bit_or = {{"or %d, %1, %2"}, {"ori %d, %1, %i"}},
    .bit_xor = {{"xor %d, %1, %2"}, {"xori %d, %1, %i"}},
    .shift_left = {{"sllv %d, %1, %2"}, {"sll %d, %1, %i"}},
    .shift_right = {{"srav %d, %1, %2"}, {"sra %d, %1, %i"}},
    .shift_right_logical = {{"srlv %d, %1, %2"}, {"srl %d, %1, %i"}},
    .set_if_less = {{"slt %d, %1, %2"}, {"slti %d, %1, %i"}},
    .set_if_below = {{"sltu %d, %1, %2"}, {"sltiu %d, %1, %i"}},

    .add_if_negative = {{"bgez %1, %k\naddu %d, %d, %2\n%k:", Kind::Pure, 2},
                        {"bgez %1, %k\naddiu %d, %d, %i\n%k:", Kind::Pure, 2}},
    .reflect_if_negative = {"bgez %1, %k\nsubu %d, %2, %d\n%k:", Kind::Pure, 2},
    .correct_quotient = {"bgez %1, %k\naddiu %d, %1, %i\nsra %d, %d, %w\n%k:", Kind::Pure, 3},
    .correct_remainder = {"bgez %1, %k\nbeq %d, $zero, %k\naddiu %d, %d, %i\n%k:", Kind::Pure, 3},

    .move = {"move %d, %1"},
    .add_address = {{"addu %d, %1, %2"}, {"addiu %d, %1, %i"}},
    .subtract_address = {"subu %d, %1, %2"},
    .scale_up = {"sll %d, %1, %i"},
    .scale_down = {"sra %d, %1, %i"},

    .float_move = {"mov.s %d, %1"},
    .float_add = {"add.s %d, %1, %2"},
    .float_subtract = {"sub.s %d, %1, %2"},
    .float_multiply = {"mul.s %d, %1, %2"},
    .float_divide = {"div.s %d, %1, %2"},
    .float_negate = {"neg.s %d, %1"},
    .float_equal = {"c.eq.s %1, %2\nli %d, 1\nmovf %d, $zero, 0", Kind::Pure, 3},
    // On SPIM c.lt.s and c.le.s trap on a NaN, and MARS lacks the quiet forms. So they are skipped for a NaN.
    .float_less = {"c.eq.s %1, %1\nbc1f %k\nc.eq.s %2, %2\nbc1f %k\n"
                   "c.lt.s %1, %2\n%k:\nli %d, 1\nmovf %d, $zero, 0",
                   Kind::Pure, 7},
    .float_less_or_equal = {"c.eq.s %1, %1\nbc1f %k\nc.eq.s %2, %2\nbc1f %k\n"
                            "c.le.s %1, %2\n%k:\nli %d, 1\nmovf %d, $zero, 0",
                            Kind::Pure, 7},
    .int_to_float = {"mtc1 %1, %d\ncvt.s.w %d, %d", Kind::Pure, 2},
    .float_to_int = {"cvt.w.s %d, %1"},
    .bits_to_float = {"mtc1 %1, %d"},
    .bits_from_float = {"mfc1 %d, %1"},
    .truncates_in_place = true,

    .bytes = {{"lbu %d, %m", Kind::Read}, {"sb %2, %m", Kind::Effect}},
    .integers = {{"lw %d, %m", Kind::Read}, {"sw %2, %m", Kind::Effect}},
    .pointers = {{"lw %d, %m", Kind::Read}, {"sw %2, %m", Kind::Effect}},
    .floats = {{"lwc1 %d, %m", Kind::Read}, {"swc1 %2, %m", Kind::Effect}},
    .whole_floats = {{"lwc1 %d, %m", Kind::Read}, {"swc1 %2, %m", Kind::Effect}},
};

/// The weights of the BUAA race in 2025.
constexpr ir::Costs race_costs{
    .load = 3,
    .store = 3,
    .multiply = 5,
    .multiply_high = 6,
    .divide = 16,
    .branch = 2,
    .ordered_branch = 1,
    .case_test = 3,
    .table_jump = 12,
    .select = 2,
    .call = 12,
    .registers = 26,
    .largest_immediate = 32767,
    .has_wide_addresses = false,
    .has_cheap_strings = true,
};

/// The weights of 2026. A jump or a branch costs 1.5 then. Of the two whole numbers beside that, 1 gives faster code.
constexpr ir::Costs race_costs_2026 = [] {
    ir::Costs costs = race_costs;
    costs.load = 2;
    costs.store = 2;
    costs.multiply = 3;
    costs.multiply_high = 4;
    costs.divide = 19;
    costs.branch = 1;
    costs.call = 9;
    return costs;
}();

} // namespace

codegen::Description description(Tuning tuning) {
    constexpr std::uint32_t floats = codegen::first_float_register;
    return {
        .integers = {.allocatable = registers({8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 3,  7,  6,
                                               5, 4, 2,  31, 16, 17, 18, 19, 20, 21, 22, 23, 30}),
                     .temporaries = registers({8, 9, 10, 11, 12, 13, 14, 15, 24, 25}),
                     .arguments = registers({4, 5, 6, 7}),
                     .result = v0},
        .floats = {.allocatable = registers({4, 6, 8, 10, 16, 18, 2, 14, 12, 0, 20, 22, 24, 26, 28, 30}, floats),
                   .temporaries = registers({4, 6, 8, 10, 16, 18}, floats),
                   .arguments = registers({12, 14}, floats),
                   .result = Register(floats)},
        .callee_saved = codegen::set_of(registers({16, 17, 18, 19, 20, 21, 22, 23, 30, 31})) |
                        codegen::set_of(registers({20, 22, 24, 26, 28, 30}, floats)),
        .call_clobbers = codegen::set_of(Register(31)),
        .zero = Register(0),
        .main_exits = true,
        .has_tail_calls = true,
        .costs = tuning == Tuning::For2026 ? race_costs_2026 : race_costs,
    };
}

const risc::InstructionSet& instructions() {
    return instruction_set;
}

codegen::Syntax syntax() {
    return {
        .label_prefix = "L",
        .is_ascii = true, // SPIM hangs on other bytes
        .registers = {"$zero", "$at",  "$v0",  "$v1",  "$a0",  "$a1",  "$a2",  "$a3",  "$t0",  "$t1",  "$t2",
                      "$t3",   "$t4",  "$t5",  "$t6",  "$t7",  "$s0",  "$s1",  "$s2",  "$s3",  "$s4",  "$s5",
                      "$s6",   "$s7",  "$t8",  "$t9",  "$k0",  "$k1",  "$gp",  "$sp",  "$fp",  "$ra",  "$f0",
                      "$f1",   "$f2",  "$f3",  "$f4",  "$f5",  "$f6",  "$f7",  "$f8",  "$f9",  "$f10", "$f11",
                      "$f12",  "$f13", "$f14", "$f15", "$f16", "$f17", "$f18", "$f19", "$f20", "$f21", "$f22",
                      "$f23",  "$f24", "$f25", "$f26", "$f27", "$f28", "$f29", "$f30", "$f31"},
        .branch_length = 2,
        .frame_length = 3,
    };
}

} // namespace quadc::target::mips
