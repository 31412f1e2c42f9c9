// RISC-V instructions as the simulator holds them: decoded, since no program may read or write its own code. Each has
// four bytes of addresses, also where the real assembler would compress it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace quadc::machines::riscv {

enum class Width : std::uint8_t { Bits32, Bits64 };

using Register = std::uint8_t;

inline constexpr std::array<std::string_view, 32> register_names{
    "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0",  "a1",  "a2", "a3", "a4", "a5",
    "a6",   "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"};

inline constexpr std::array<std::string_view, 32> float_register_names{
    "ft0", "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7", "fs0", "fs1", "fa0",  "fa1",  "fa2", "fa3", "fa4",  "fa5",
    "fa6", "fa7", "fs2", "fs3", "fs4", "fs5", "fs6", "fs7", "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11"};

namespace reg {
constexpr Register zero = 0, ra = 1, sp = 2, gp = 3, t1 = 6, s0 = 8, a0 = 10, a1 = 11, a2 = 12, a5 = 15, a7 = 17;
constexpr Register fa0 = 10;
} // namespace reg

/// The register called "a0" or "x10", and the one called "fa0" or "f10".
std::optional<Register> find_register(std::string_view name);
std::optional<Register> find_float_register(std::string_view name);

/// The control and status registers that a user program has. The counters' upper halves are for RV32.
namespace csr {
constexpr std::int32_t fflags = 1, frm = 2, fcsr = 3, cycle = 0xc00, time = 0xc01, instret = 0xc02, upper_half = 0x80;
} // namespace csr

/// Takes a name, such as "fflags".
std::optional<std::int32_t> find_csr(std::string_view name);

/// In the order of their encoding. `Dynamic` is the mode that the CSR `frm` holds.
enum class Rounding : std::uint8_t { NearestEven, TowardZero, Down, Up, NearestAway, Dynamic = 7 };

/// Takes a name, such as "rtz".
std::optional<Rounding> find_rounding(std::string_view name);

constexpr std::uint64_t text_base = 0x00400000;
constexpr std::uint64_t data_base = 0x10000000;
constexpr std::uint64_t rars_global_pointer = 0x10008000;
constexpr std::uint64_t rars_static_data = 0x10010000;

constexpr std::uint64_t address_of(std::size_t instruction) {
    return text_base + 4 * instruction;
}

enum class Op : std::uint8_t {
#define QUADC_RISCV(name, spelling, operands, extension, cost_class, widths) name,
#include "machines/riscv/instructions.def"
    Data, ///< stands where a file has data among its instructions
    End,  ///< stands after the last instruction of a file
};

enum class Extension : std::uint8_t { I, M, A, F, D, C, Zba, Zbb };
enum class CostClass : std::uint8_t { Simple, Load, Multiply, Divide, Float, FloatDivide };
enum class Widths : std::uint8_t { Both, Only64 };

struct OpInfo {
    Op op;
    std::string_view spelling;
    std::string_view operands;
    Extension extension;
    CostClass cost_class;
    Widths widths;
};

inline constexpr auto op_table = std::to_array<OpInfo>({
#define QUADC_RISCV(name, spelling, operands, extension, cost_class, widths)                                           \
    {Op::name, spelling, operands, Extension::extension, CostClass::cost_class, Widths::widths},
#include "machines/riscv/instructions.def"
    {Op::Data, "(data)", "", Extension::I, CostClass::Simple, Widths::Both},
    {Op::End, "(end of the code)", "", Extension::I, CostClass::Simple, Widths::Both},
});

constexpr const OpInfo& info(Op op) {
    return op_table[static_cast<std::size_t>(op)];
}

constexpr bool is_branch(Op op) {
    return op >= Op::Beq && op <= Op::Bgeu;
}

struct Instruction {
    Op op = Op::Addi;
    Register rd = 0;
    Register rs1 = 0;
    Register rs2 = 0;
    Register rs3 = 0;
    Rounding rounding = Rounding::Dynamic;
    bool is_double = false; ///< the `d` of a spelling that has `?` or `!`
    std::int32_t value = 0; ///< an immediate, a CSR's number, or the index of the instruction to jump to
};

constexpr bool fits_signed(std::int64_t value, int bits) {
    const std::int64_t limit = std::int64_t{1} << (bits - 1);
    return value >= -limit && value < limit;
}

/// A 32-bit value is the sum of an upper part of 20 bits, shifted left by 12, and a signed lower part of 12 bits.
constexpr std::int32_t upper_part(std::uint64_t value) {
    return static_cast<std::int32_t>((value + 0x800) >> 12 & 0xfffff);
}

constexpr std::int32_t lower_part(std::uint64_t value) {
    return static_cast<std::int32_t>((value & 0xfff) ^ 0x800) - 0x800;
}

/// Replaces the `?` or `!` in a spelling.
std::string spelled(std::string_view spelling, bool is_double);

std::string disassemble(const Instruction& instruction);

} // namespace quadc::machines::riscv
