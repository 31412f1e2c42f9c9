// The instructions that RISC-V and MIPS have in common. Each machine fills in its own spellings.
//
// Beside the escapes of codegen/printer.h, a pattern may use %m for a memory operand, %s for a symbol, %u for the upper
// part of the immediate, %w for its width in bits, and %k for a label of its own.
// A load or a store has its base in its first source, and a store has its value in its second.
#pragma once

#include "codegen/machine.h"

#include <array>

namespace quadc::target::risc {

using codegen::Opcode;

/// The constants that fit in an instruction.
struct Immediates {
    std::int32_t least = 0;
    std::int32_t greatest = 0;

    constexpr bool hold(std::int64_t value) const { return value >= least && value <= greatest; }

    /// What is left for an offset when an upper part, which one instruction can load, is taken away.
    constexpr std::int32_t low_part(std::int64_t value) const {
        return static_cast<std::int32_t>(((value - least) & (greatest - least)) + least);
    }
};

/// An operation in its two forms: on two registers, and on a register and a constant.
struct Operation {
    Opcode on_registers;
    Opcode on_immediate;
};

struct MemoryAccess {
    Opcode load;
    Opcode store;
};

struct InstructionSet {
    Immediates signed_immediates; ///< for additions, comparisons and offsets
    Immediates logical_immediates;
    codegen::Register stack_pointer;

    Opcode short_constant;
    Opcode upper_constant; ///< one whose low part is 0
    Opcode long_constant;
    Opcode global_address;
    Opcode local_address;

    // On 32-bit integers.
    Operation add;
    Opcode subtract;
    Opcode multiply;
    Opcode divide;
    Opcode remainder;
    Operation bit_and;
    Operation bit_or;
    Operation bit_xor;
    Operation shift_left;
    Operation shift_right;
    Operation shift_right_logical;
    Operation set_if_less;
    Operation set_if_below;

    // These keep their result unless their first source is negative. See division.cpp.
    Operation add_if_negative;
    Opcode reflect_if_negative; ///< gives its second source minus its result
    Opcode correct_quotient;
    Opcode correct_remainder;

    // On whole registers.
    Opcode move;
    Operation add_address;
    std::array<Opcode, 3> add_scaled{}; ///< the first source plus 2, 4 or 8 times the second, where the costs offer it
    Opcode subtract_address;
    Opcode scale_up;
    Opcode scale_down;

    Opcode float_move;
    Opcode float_add;
    Opcode float_subtract;
    Opcode float_multiply;
    Opcode float_divide;
    Opcode float_negate;
    Opcode float_equal;
    Opcode float_less;
    Opcode float_less_or_equal;
    Opcode int_to_float;
    Opcode float_to_int; ///< may leave its result in a float register: see `truncates_in_place`
    Opcode bits_to_float;
    Opcode bits_from_float;
    bool truncates_in_place = false;

    MemoryAccess bytes;
    MemoryAccess integers;
    MemoryAccess pointers;
    MemoryAccess floats;
    MemoryAccess whole_floats; ///< all of a float register, which may be wider than a `float`

    constexpr const MemoryAccess& access_to(ir::Type element) const {
        switch (element) {
        case ir::Type::I8: return bytes;
        case ir::Type::I32: return integers;
        case ir::Type::F32: return floats;
        default: return pointers;
        }
    }
};

} // namespace quadc::target::risc
