// Prepares the back end: finds the target that the options name, and links the run-time library.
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

/// What the target's code generator needs of the options.
target::CodeOptions code_options(const Source& source, const Options& options);

} // namespace quadc::compiler
