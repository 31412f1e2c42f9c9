// FinalCycle, the BUAA course's measure of a MIPS program: a weighted count of the basic instructions executed.
#pragma once

#include "machines/machine.h"
#include "machines/mips/instruction.h"

#include <span>

namespace quadc::machines::mips {

/// `executions` says how often each instruction ran. The year is from 2023 to 2026.
Accounts price(std::span<const Instruction> code, std::span<const std::uint64_t> executions, int year);

} // namespace quadc::machines::mips
