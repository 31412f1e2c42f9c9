// The registers, instructions, costs and memory map of MIPS, as MARS and SPIM both have them.
// Every register keeps its usual role. $at is left to the assembler, which needs it for what is out of reach.
#pragma once

#include "codegen/description.h"
#include "codegen/printer.h"
#include "target/risc/instruction_set.h"

namespace quadc::target::mips {

constexpr codegen::Register v0(2);
constexpr codegen::Register a0(4);
constexpr codegen::Register a1(5);
constexpr codegen::Register gp(28);

/// The globals are placed from `data_start` on, so the compiler knows every address, and $gp reaches the first 64 KiB.
constexpr std::int64_t data_start = 0x1000'0000;
constexpr std::int64_t gp_value = 0x1000'8000;

/// The year of the BUAA race whose weights the costs follow.
enum class Tuning : std::uint8_t { For2025, For2026 };

codegen::Description description(Tuning tuning = Tuning::For2025);
const risc::InstructionSet& instructions();
codegen::Syntax syntax();

} // namespace quadc::target::mips
