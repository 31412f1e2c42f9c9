// The tables of RISC-V.
#include "target/riscv/machine.h"

namespace quadc::target::riscv {

using codegen::Kind;
using codegen::Register;
using codegen::registers;
using codegen::Unit;
using codegen::Work;

namespace {

constexpr codegen::Opcode timed(Work work, std::string_view pattern) {
    return {pattern, Kind::Pure, 1, work};
}

constexpr codegen::Opcode load(std::string_view pattern) {
    return {pattern, Kind::Read, 1, Work::Load};
}

constexpr codegen::Opcode store(std::string_view pattern) {
    return {pattern, Kind::Effect, 1, Work::Store};
}

constexpr risc::InstructionSet make_instructions(bool wide) {
    return {
        .signed_immediates = {-2048, 2047},
        .logical_immediates = {-2048, 2047},
        .stack_pointer = Register(2),

        .short_constant = {"li %d, %i", Kind::Constant},
        .upper_constant = {"lui %d, %u", Kind::Constant},
        .long_constant = {"li %d, %i", Kind::Constant, 2},
        .global_address = {"lla %d, %s", Kind::Constant, 2},
        .local_address = {"addi %d, sp, %i", Kind::Constant},

        .add = {{wide ? "addw %d, %1, %2" : "add %d, %1, %2"}, {wide ? "addiw %d, %1, %i" : "addi %d, %1, %i"}},
        .subtract = {wide ? "subw %d, %1, %2" : "sub %d, %1, %2"},
        .multiply = timed(Work::Multiply, wide ? "mulw %d, %1, %2" : "mul %d, %1, %2"),
        .divide = {wide ? "divw %d, %1, %2" : "div %d, %1, %2", Kind::Read, 1, Work::Divide},
        .remainder = {wide ? "remw %d, %1, %2" : "rem %d, %1, %2", Kind::Read, 1, Work::Divide},
        .bit_and = {{"and %d, %1, %2"}, {"andi %d, %1, %i"}},
        .bit_or = {{"or %d, %1, %2"}, {"ori %d, %1, %i"}},
        .bit_xor = {{"xor %d, %1, %2"}, {"xori %d, %1, %i"}},
        .shift_left = {{wide ? "sllw %d, %1, %2" : "sll %d, %1, %2"}, {wide ? "slliw %d, %1, %i" : "slli %d, %1, %i"}},
        .shift_right = {{wide ? "sraw %d, %1, %2" : "sra %d, %1, %2"}, {"srai %d, %1, %i"}},
        .shift_right_logical = {{wide ? "srlw %d, %1, %2" : "srl %d, %1, %2"},
                                {wide ? "srliw %d, %1, %i" : "srli %d, %1, %i"}},
        .set_if_less = {{"slt %d, %1, %2"}, {"slti %d, %1, %i"}},
        .set_if_below = {{"sltu %d, %1, %2"}, {"sltiu %d, %1, %i"}},

        .add_if_negative =
            {{wide ? "bgez %1, %k\naddw %d, %d, %2\n%k:" : "bgez %1, %k\nadd %d, %d, %2\n%k:", Kind::Pure, 2},
             {wide ? "bgez %1, %k\naddiw %d, %d, %i\n%k:" : "bgez %1, %k\naddi %d, %d, %i\n%k:", Kind::Pure, 2}},
        .reflect_if_negative = {"bgez %1, %k\nsub %d, %2, %d\n%k:", Kind::Pure, 2},
        .correct_quotient = {"bgez %1, %k\naddi %d, %1, %i\nsrai %d, %d, %w\n%k:", Kind::Pure, 3},
        .correct_remainder = {"bgez %1, %k\nbeqz %d, %k\naddi %d, %d, %i\n%k:", Kind::Pure, 3},

        .move = {"mv %d, %1"},
        .add_address = {{"add %d, %1, %2"}, {"addi %d, %1, %i"}},
        .add_scaled = {{{"sh1add %d, %2, %1"}, {"sh2add %d, %2, %1"}, {"sh3add %d, %2, %1"}}},
        .subtract_address = {"sub %d, %1, %2"},
        .scale_up = {"slli %d, %1, %i"},
        .scale_down = {"srai %d, %1, %i"},

        .float_move = timed(Work::FloatMove, "fmv.s %d, %1"),
        .float_add = timed(Work::Float, "fadd.s %d, %1, %2"),
        .float_subtract = timed(Work::Float, "fsub.s %d, %1, %2"),
        .float_multiply = timed(Work::Float, "fmul.s %d, %1, %2"),
        .float_divide = timed(Work::FloatDivide, "fdiv.s %d, %1, %2"),
        .float_negate = timed(Work::FloatMove, "fneg.s %d, %1"),
        .float_equal = timed(Work::FloatMove, "feq.s %d, %1, %2"),
        .float_less = timed(Work::FloatMove, "flt.s %d, %1, %2"),
        .float_less_or_equal = timed(Work::FloatMove, "fle.s %d, %1, %2"),
        .int_to_float = timed(Work::FloatMove, "fcvt.s.w %d, %1"),
        .float_to_int = timed(Work::FloatMove, "fcvt.w.s %d, %1, rtz"),
        .bits_to_float = timed(Work::FloatMove, "fmv.w.x %d, %1"),
        .bits_from_float = timed(Work::FloatMove, "fmv.x.w %d, %1"),

        .bytes = {load("lbu %d, %m"), store("sb %2, %m")},
        .integers = {load("lw %d, %m"), store("sw %2, %m")},
        .pointers = {load(wide ? "ld %d, %m" : "lw %d, %m"), store(wide ? "sd %2, %m" : "sw %2, %m")},
        .floats = {load("flw %d, %m"), store("fsw %2, %m")},
        .whole_floats = {load("fld %d, %m"), store("fsd %2, %m")},
    };
}

constexpr risc::InstructionSet instructions_32 = make_instructions(false);
constexpr risc::InstructionSet instructions_64 = make_instructions(true);

/// A core like SiFive's U74, which starts two instructions in a cycle, in order.
constexpr codegen::Pipeline dual_issue_pipeline{
    .issue_width = 2,
    .timings = {{
        {Unit::Integer, 1},           // Simple
        {Unit::Memory, 3},            // Load
        {Unit::Memory, 1},            // Store
        {Unit::Multiplier, 3},        // Multiply
        {Unit::Multiplier, 20, true}, // Divide
        {Unit::Float, 5},             // Float
        {Unit::Float, 2},             // FloatMove
        {Unit::Float, 27, true},      // FloatDivide
        {Unit::Branch, 1},            // Branch
    }},
};

/// In bytes: the greatest global that is small, and the room for all such.
constexpr std::int64_t small_global = 1024;
constexpr std::int64_t small_data = 2048;

/// The caches of a core like SiFive's U74.
constexpr ir::MemoryHierarchy u74_memory{
    .line_size = 64,
    .first = {.size = 32 << 10, .ways = 4, .miss_penalty = 20},
    .second = {.size = 2 << 20, .ways = 16, .miss_penalty = 130},
    .prefetched_penalty = 10,
    .issue_width = 2,
    .float_latency = 5,
};

ir::Costs costs_of(Width width, Extensions extensions) {
    return {
        .multiply_high = 3,
        .case_test = 3, // with its share of the mispredictions in a chain of tests
        .table_jump = 11,
        .misprediction = 8, // five cycles, in each of which up to two instructions could have started
        .select = 2,
        .registers = 27,
        .has_short_branches = true,
        .has_min_max = extensions.zbb,
        .overlaps_arithmetic = true,
        .has_wide_addresses = width == Width::Bits64,
        .has_scaled_add = extensions.zba,
        .memory = u74_memory,
    };
}

} // namespace

codegen::Description description_of(Width width, Extensions extensions) {
    constexpr std::uint32_t floats = codegen::first_float_register;
    const bool wide = width == Width::Bits64;
    const std::vector<Register> saved = registers({8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27});
    const Register return_address(1);
    codegen::Description machine{
        .integers = {.allocatable = registers({5, 6, 7, 28, 29, 30, 17, 16, 15, 14, 13, 12, 11, 10,
                                               1, 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27}),
                     .temporaries = registers({5, 6, 7, 28, 29, 30}),
                     .arguments = registers({10, 11, 12, 13, 14, 15, 16, 17}),
                     .result = Register(10)},
        .callee_saved = codegen::set_of(saved) | codegen::set_of(return_address),
        .call_clobbers = codegen::set_of(return_address),
        .zero = Register(0),
        .floats_overflow_to_integers = true,
        .has_tail_calls = true,
        .word_size = wide ? 8 : 4,
        .stack_alignment = 16,
        .costs = costs_of(width, extensions),
        .pipeline = dual_issue_pipeline,
        .add_to_address = &instructions_of(width).add_address.on_immediate,
    };
    if (wide) {
        machine.floats = {.allocatable = registers({0,  1,  2,  3,  4, 5, 6,  7,  28, 29, 30, 31, 17, 16, 15, 14,
                                                    13, 12, 11, 10, 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27},
                                                   floats),
                          .temporaries = registers({0, 1, 2, 3, 4, 5, 6, 7}, floats),
                          .arguments = registers({10, 11, 12, 13, 14, 15, 16, 17}, floats),
                          .result = Register(floats + 10)};
        machine.callee_saved |= codegen::set_of(saved) << floats;
    }
    return machine;
}

const risc::InstructionSet& instructions_of(Width width) {
    return width == Width::Bits64 ? instructions_64 : instructions_32;
}

codegen::Syntax syntax() {
    return {
        .comment = "# //", // a comment to the assembler, and to the C preprocessor too if the file is named .S
        .registers = {"zero", "ra",  "sp",  "gp",  "tp",  "t0",  "t1",   "t2",   "s0",  "s1",  "a0",   "a1",  "a2",
                      "a3",   "a4",  "a5",  "a6",  "a7",  "s2",  "s3",   "s4",   "s5",  "s6",  "s7",   "s8",  "s9",
                      "s10",  "s11", "t3",  "t4",  "t5",  "t6",  "ft0",  "ft1",  "ft2", "ft3", "ft4",  "ft5", "ft6",
                      "ft7",  "fs0", "fs1", "fa0", "fa1", "fa2", "fa3",  "fa4",  "fa5", "fa6", "fa7",  "fs2", "fs3",
                      "fs4",  "fs5", "fs6", "fs7", "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11"},
        .jump_length = 2,
        .branch_length = 3,
        .frame_length = 4,
    };
}

bool is_small_data(const risc::DataLayout& layout, ir::GlobalId global) {
    return layout.sizes[global] <= small_global && layout.offsets[global] + layout.sizes[global] <= small_data;
}

} // namespace quadc::target::riscv
