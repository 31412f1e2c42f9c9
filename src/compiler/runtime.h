// The library in runtime/, which is SysY that quadc compiles for itself whenever a program needs some of it.
#pragma once

#include "target/target.h"

namespace quadc::compiler {

/// Legalises the module for the target, and adds a definition of each routine that it calls and the target lacks.
void link_runtime(ir::Module& module, const target::Target& target, int level);

/// The whole library as RISC-V assembly under the contest's names, to be linked with runtime/riscv/start.S.
std::string riscv_library(const target::Target& target);

} // namespace quadc::compiler
