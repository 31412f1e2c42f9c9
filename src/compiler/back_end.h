// The stages of the back end: link, select, allocate and emit. `options.target` names a row of the table of targets.
#pragma once

#include "compiler/options.h"
#include "target/target.h"

namespace quadc::compiler {

/// The year whose weights apply to MIPS code: the one that was asked for, or else 2025 or the language's later year.
int weights_of(const Options& options);

/// The target that the options name, with the costs that suit those weights.
const target::Target& target_of(const Options& options);

/// Adds the routines of the run-time library that the program calls and the target lacks.
ir::Module link(ir::Module quads, const Options& options);

/// Instruction selection: the target's instructions, over virtual registers.
target::MachineProgram select(ir::Module quads, const Options& options);

/// Register allocation, with the activation records and the improvements to machine code.
target::MachineProgram allocate(target::MachineProgram code, const Options& options);

/// Emission: the text of the code, written in one pass with backpatching.
target::Assembly emit(const target::MachineProgram& code, const Source& source, const Options& options);

} // namespace quadc::compiler
