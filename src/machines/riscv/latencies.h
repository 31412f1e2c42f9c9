// Describes RISC-V instructions to the timing model: the functional unit, latency and registers of each.
#pragma once

#include "machines/riscv/instruction.h"
#include "machines/timing/core.h"

#include <span>
#include <vector>

namespace quadc::machines::riscv {

std::vector<timing::TimedInstruction> timed_instructions(std::span<const Instruction> code);

} // namespace quadc::machines::riscv
