// The cost of a RISC-V program: a weighted count of the instructions executed. Unlike the cycles that timing/core.h
// counts, it does not depend on the order of the instructions or on the caches.
#pragma once

#include "machines/machine.h"
#include "machines/riscv/instruction.h"

#include <span>

namespace quadc::machines::riscv {

/// `executions` says how often each instruction ran.
Accounts price(std::span<const Instruction> code, std::span<const std::uint64_t> executions);

} // namespace quadc::machines::riscv
