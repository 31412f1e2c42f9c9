// Sorts instructions into the course's five classes exactly as the course's MARS does, even where that is surprising.
#include "machines/mips/cost.h"

#include "support/failure.h"

#include <algorithm>

namespace quadc::machines::mips {
namespace {

constexpr std::array<std::string_view, 5> class_names{"Division", "Multiply", "Jump/Branch", "Memory", "Others"};

struct Weights {
    int year;
    std::array<Cost, class_names.size()> of_class;
};

constexpr std::array weight_table{
    Weights{2023, {25, 4, 2, 3, 1}},
    Weights{2024, {50, 3, 3, 4, 1}},
    Weights{2025, {15, 5, 2, 3, 1}},
    Weights{2026, {18, 3, 1.5, 2, 1}},
};

/// The MARS of 2026 sorts these instructions by what they do.
CostClass corrected_class_of(Op op) {
    switch (op) {
    case Op::Clo:
    case Op::Clz: return CostClass::Other;
    case Op::Lwc1:
    case Op::Swc1:
    case Op::Ldc1:
    case Op::Sdc1: return CostClass::Memory;
    default: break;
    }
    const CostClass usual = info(op).cost_class;
    if (usual != CostClass::ByImmediate && usual != CostClass::ByFloatOffset) {
        return usual;
    }
    return info(op).operands.ends_with('l') ? CostClass::Jump : CostClass::Other;
}

/// Up to 2025, MARS treats the low five bits of every instruction as its function code. In a few instructions those
/// bits belong to a branch offset or a constant, so that number decides the class.
CostClass class_of(std::span<const Instruction> code, std::size_t index, int year) {
    const Instruction& instruction = code[index];
    if (year >= 2026) {
        return corrected_class_of(instruction.op);
    }
    const OpInfo& op = info(instruction.op);
    const bool is_branch = op.operands.ends_with('l');
    const bool is_stray = is_branch && code[instruction.value].op == Op::Stray;
    const Word target = is_stray ? (code[instruction.value].value - text_base) / 4 : instruction.value;
    const Word low_bits = (is_branch ? target - (index + 1) : instruction.value) % 32;
    switch (op.cost_class) {
    case CostClass::ByImmediate:
        return (is_branch && year == 2023) || low_bits <= 7 || (low_bits >= 16 && low_bits <= 19) ? CostClass::Jump
                                                                                                  : CostClass::Other;
    case CostClass::ByFloatOffset:
        return low_bits == 2 ? CostClass::Multiply : low_bits == 3 ? CostClass::Division : CostClass::Other;
    default: return op.cost_class;
    }
}

} // namespace

Accounts price(std::span<const Instruction> code, std::span<const std::uint64_t> executions, int year) {
    const auto* weights = std::ranges::find(weight_table, year, &Weights::year);
    if (weights == weight_table.end()) {
        throw UsageError("there are weights for 2023 to 2026 only");
    }
    Accounts accounts;
    std::uint64_t instructions = 0;
    std::array<std::uint64_t, class_names.size()> by_class{};
    for (std::size_t index = 0; index < code.size(); ++index) {
        if (code[index].op >= Op::End) {
            accounts.cost_by_instruction.push_back(0);
            continue;
        }
        const auto cost_class = static_cast<std::size_t>(class_of(code, index, year));
        instructions += executions[index];
        by_class[cost_class] += executions[index];
        accounts.cost_by_instruction.push_back(static_cast<Cost>(executions[index]) * weights->of_class[cost_class]);
        accounts.cost += accounts.cost_by_instruction.back();
    }
    accounts.statistics.push_back({"instructions", static_cast<Cost>(instructions)});
    for (std::size_t cost_class = 0; cost_class < class_names.size(); ++cost_class) {
        accounts.statistics.push_back({std::string(class_names[cost_class]), static_cast<Cost>(by_class[cost_class])});
    }
    accounts.statistics.push_back({"FinalCycle", accounts.cost});
    return accounts;
}

} // namespace quadc::machines::mips
