// MIPS instructions as the simulator holds them: decoded, since no program may read or write its own code.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace quadc::machines::mips {

/// A register, an address or a word of memory. It is unsigned so that arithmetic wraps.
using Word = std::uint32_t;

constexpr std::int32_t as_signed(Word word) {
    return static_cast<std::int32_t>(word);
}

using Register = std::uint8_t;
using Registers = std::array<Word, 32>;

/// The condition flags of the floating-point unit.
constexpr Word flag_count = 8;

inline constexpr std::array<std::string_view, 32> register_names{
    "$zero", "$at", "$v0", "$v1", "$a0", "$a1", "$a2", "$a3", "$t0", "$t1", "$t2", "$t3", "$t4", "$t5", "$t6", "$t7",
    "$s0",   "$s1", "$s2", "$s3", "$s4", "$s5", "$s6", "$s7", "$t8", "$t9", "$k0", "$k1", "$gp", "$sp", "$fp", "$ra"};

namespace reg {
constexpr Register zero = 0, at = 1, v0 = 2, a0 = 4, a1 = 5, a2 = 6, s0 = 16, gp = 28, sp = 29, fp = 30, ra = 31;
} // namespace reg

/// The integer register called "$t0" or "$8".
std::optional<Register> find_register(std::string_view name);

/// MARS's default layout of memory.
constexpr Word text_base = 0x00400000;
constexpr Word data_segment_base = 0x10000000;
constexpr Word global_pointer = 0x10008000;
constexpr Word static_data_base = 0x10010000;
constexpr Word heap_base = 0x10040000;
constexpr Word stack_pointer = 0x7fffeffc;
constexpr Word kernel_base = 0x80000000;
constexpr Word kernel_data_base = 0x90000000;
constexpr Word devices_base = 0xffff0000; ///< plain memory, as long as no device is attached

constexpr Word address_of(std::size_t instruction) {
    return text_base + 4 * static_cast<Word>(instruction);
}

enum class Op : std::uint8_t {
#define QUADC_MIPS(name, spelling, operands, cost_class) name,
#include "machines/mips/instructions.def"
    End,  ///< stands wherever the text segment has no instruction, and after the last one
    Stray ///< stands for the target of a branch that cannot reach it; `value` is its address
};

enum class CostClass : std::uint8_t { Division, Multiply, Jump, Memory, Other, ByImmediate, ByFloatOffset };

struct OpInfo {
    Op op;
    std::string_view spelling;
    std::string_view operands;
    CostClass cost_class;
};

inline constexpr std::array op_table{
#define QUADC_MIPS(name, spelling, operands, cost_class) OpInfo{Op::name, spelling, operands, CostClass::cost_class},
#include "machines/mips/instructions.def"
};

constexpr const OpInfo& info(Op op) {
    return op_table[static_cast<std::size_t>(op)];
}

/// instructions.def says which fields each instruction uses. If it writes a register, that is `a`.
struct Instruction {
    Op op = Op::Nop;
    Register a = 0;
    Register b = 0;
    Register c = 0;
    Word value = 0;
};

std::string disassemble(const Instruction& instruction);

} // namespace quadc::machines::mips
