// Weighs each instruction by its class in instructions.def.
#include "machines/riscv/cost.h"

namespace quadc::machines::riscv {
namespace {

constexpr Cost weight_of(CostClass cost_class) {
    switch (cost_class) {
    case CostClass::Load: return 2;
    case CostClass::Multiply:
    case CostClass::Float: return 3;
    case CostClass::Divide:
    case CostClass::FloatDivide: return 20;
    default: return 1;
    }
}

} // namespace

Accounts price(std::span<const Instruction> code, std::span<const std::uint64_t> executions) {
    Accounts accounts;
    Statistic instructions{"instructions"};
    for (std::size_t index = 0; index < code.size(); ++index) {
        const auto count = static_cast<Cost>(executions[index]);
        accounts.cost_by_instruction.push_back(count * weight_of(info(code[index].op).cost_class));
        accounts.cost += accounts.cost_by_instruction.back();
        instructions.value += count;
    }
    accounts.statistics = {instructions, {"cost", accounts.cost}};
    return accounts;
}

} // namespace quadc::machines::riscv
