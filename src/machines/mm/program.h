// The MiniMachine's instructions, and a program as it stands in instruction memory.
#pragma once

#include "machines/machine.h"

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace quadc::machines::mm {

constexpr int register_count = 8;
constexpr int program_counter = 7;

/// The size of each memory unless a `* memory CODE DATA` comment asks for another, and the most that it may ask.
constexpr std::uint32_t classic_words = 1024;
constexpr std::uint32_t most_code_words = 1 << 22;
constexpr std::uint32_t most_data_words = memory_bytes / sizeof(std::int32_t);

// clang-format off
enum class Opcode : std::uint8_t {
    Halt, In, Out, Inc, Outc, Add, Sub, Mul, Div,  // OP r,s,t
    Ld, St, Lda, Ldc, Jlt, Jle, Jgt, Jge, Jeq, Jne // OP r,d(s)
};

inline constexpr std::array<std::string_view, 19> opcode_names{
    "HALT", "IN", "OUT", "INC", "OUTC", "ADD", "SUB", "MUL", "DIV",
    "LD", "ST", "LDA", "LDC", "JLT", "JLE", "JGT", "JGE", "JEQ", "JNE"
};
// clang-format on

constexpr std::string_view name(Opcode opcode) {
    return opcode_names[static_cast<std::size_t>(opcode)];
}

constexpr bool takes_address(Opcode opcode) {
    return opcode >= Opcode::Ld;
}

/// Whether a conditional jump is taken when its register holds `value`.
constexpr bool is_taken(Opcode opcode, std::int32_t value) {
    switch (opcode) {
    case Opcode::Jlt: return value < 0;
    case Opcode::Jle: return value <= 0;
    case Opcode::Jgt: return value > 0;
    case Opcode::Jge: return value >= 0;
    case Opcode::Jeq: return value == 0;
    default: return value != 0;
    }
}

/// A register or a data word. It is unsigned so that arithmetic wraps.
using Word = std::uint32_t;

/// Rounds toward zero. The least integer divided by -1 wraps to itself.
constexpr Word quotient(Word dividend, Word divisor) {
    return divisor == ~Word{0} ? 0 - dividend
                               : static_cast<std::int32_t>(dividend) / static_cast<std::int32_t>(divisor);
}

struct Instruction {
    Opcode opcode = Opcode::Halt;
    std::uint8_t r = 0;
    std::uint8_t s = 0;
    std::uint8_t t = 0;
    std::int32_t d = 0;
};

struct Program {
    std::uint32_t code_words = classic_words;
    std::uint32_t data_words = classic_words;
    std::vector<Instruction> code{}; ///< up to the last location that the file fills
    CodeMap map{};

    /// A location that the file does not fill holds HALT 0,0,0.
    Instruction at(std::size_t location) const { return location < code.size() ? code[location] : Instruction{}; }
};

} // namespace quadc::machines::mm
