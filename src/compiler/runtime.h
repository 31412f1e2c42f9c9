// The library in runtime/, which is SysY that quadc compiles for itself whenever a program needs some of it.
#pragma once

#include "lang/dialect.h"
#include "target/target.h"

namespace quadc::compiler {

/// Legalises the module for the target, and adds a definition of each routine that it calls and the target lacks.
void link_runtime(ir::Module& module, const target::Target& target, int level);

/// A language's library as RISC-V assembly, without the parts that are written by hand in runtime/riscv/.
std::string riscv_library(const target::Target& target, lang::Library library);

} // namespace quadc::compiler
