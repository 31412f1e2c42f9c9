// The registers, instructions and costs of RISC-V.
//
// On RV64 an i32 is always held sign-extended. The instructions that end in `w` keep it so, and comparisons, logic and
// indexing then work on whole registers, so no instruction is ever spent on extending.
#pragma once

#include "codegen/description.h"
#include "codegen/printer.h"
#include "target/architecture.h"
#include "target/risc/data_layout.h"
#include "target/risc/instruction_set.h"

namespace quadc::target::riscv {

enum class Width : std::uint8_t { Bits32, Bits64 };

/// t6 is never allocated: the printer uses it for what is out of an instruction's reach.
constexpr codegen::Register scratch(31);

codegen::Description description_of(Width width, Extensions extensions);
const risc::InstructionSet& instructions_of(Width width);
codegen::Syntax syntax();

/// Whether a global lies with the small data, all of which an offset from the first global reaches. The linker
/// usually reaches it from gp too, and then shortens each access by name to one instruction.
bool is_small_data(const risc::DataLayout& layout, ir::GlobalId global);

} // namespace quadc::target::riscv
