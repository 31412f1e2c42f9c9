// The cost of a RISC-V program: a weighted count of the instructions executed, which models a small in-order core.
#pragma once

#include "machines/machine.h"
#include "machines/riscv/instruction.h"

#include <span>

namespace quadc::machines::riscv {

/// `executions` says how often each instruction ran.
Accounts price(std::span<const Instruction> code, std::span<const std::uint64_t> executions);

} // namespace quadc::machines::riscv
