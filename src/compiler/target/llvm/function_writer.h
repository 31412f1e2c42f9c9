// Writes one function as LLVM's text.
#pragma once

#include "target/llvm/spelling.h"
#include "target/target.h"

namespace quadc::target::llvm {

/// From level 2, the text uses vectors where it can.
void write_function(Assembly& assembly, const ir::Module& module, const ModuleSpelling& spelling, ir::FunctionId id,
                    const Source* source, int level);

} // namespace quadc::target::llvm
