// The latencies are close to those of SiFive's U74 core.
#include "machines/riscv/latencies.h"

namespace quadc::machines::riscv {
namespace {

using timing::Unit;

constexpr timing::Operation integer_arithmetic{.unit = Unit::Alu, .latency = 1};
constexpr timing::Operation jump_or_branch{.unit = Unit::Branch, .latency = 1};
constexpr timing::Operation memory_access{.unit = Unit::Memory, .latency = 3};
constexpr timing::Operation multiplication{.unit = Unit::Multiplier, .latency = 3};
constexpr timing::Operation integer_division{.unit = Unit::Multiplier, .latency = 20, .divides = true};
constexpr timing::Operation short_float_operation{.unit = Unit::Float, .latency = 2};
constexpr timing::Operation float_arithmetic{.unit = Unit::Float, .latency = 5};
constexpr timing::Operation float_division{.unit = Unit::Float, .latency = 27, .divides = true};

/// instructions.def describes each operand by a letter, such as 'd' for the integer register that gets the result. An
/// instruction may have several spellings, and the first has all of its registers.
std::string_view operand_letters(Op op) {
    const std::string_view ways = info(op).operands;
    return ways.substr(0, ways.find('|'));
}

timing::Operation unit_and_latency(Op op) {
    const auto has_operand = [&](std::string_view letters) {
        return operand_letters(op).find_first_of(letters) != std::string_view::npos;
    };
    if (is_branch(op) || op == Op::Jal || op == Op::Jalr) {
        return jump_or_branch;
    }
    if (has_operand("ma")) {
        return memory_access;
    }
    switch (info(op).cost_class) {
    case CostClass::Multiply: return multiplication;
    case CostClass::Divide: return integer_division;
    case CostClass::FloatDivide: return float_division;
    // A float operation with an integer register is a comparison or a conversion, which has a short latency.
    case CostClass::Float: return has_operand("ds") ? short_float_operation : float_arithmetic;
    default: return has_operand("DS") ? short_float_operation : integer_arithmetic;
    }
}

timing::Operation operation_of(const Instruction& instruction) {
    constexpr timing::RegisterNumber floats = timing::first_float_register;
    timing::Operation operation = unit_and_latency(instruction.op);
    for (const char letter : operand_letters(instruction.op)) {
        switch (letter) {
        case 'd': operation.result = instruction.rd; break;
        case 'D': operation.result = floats + instruction.rd; break;
        case 's':
        case 'm':
        case 'a': operation.operands[0] = instruction.rs1; break;
        case 'S': operation.operands[0] = floats + instruction.rs1; break;
        case 't': operation.operands[1] = instruction.rs2; break;
        case 'T': operation.operands[1] = floats + instruction.rs2; break;
        case 'R': operation.operands[2] = floats + instruction.rs3; break;
        default: break;
        }
    }
    return operation;
}

} // namespace

std::vector<timing::TimedInstruction> timed_instructions(std::span<const Instruction> code) {
    std::vector<timing::TimedInstruction> timed;
    for (std::size_t index = 0; index < code.size(); ++index) {
        const Instruction& instruction = code[index];
        const bool skips_one = static_cast<std::size_t>(instruction.value) == index + 2;
        timed.push_back({operation_of(instruction), is_branch(instruction.op) && !skips_one});
    }
    return timed;
}

} // namespace quadc::machines::riscv
