// The targets `riscv64` (RV64GC, lp64d, medany) and `riscv32` (RV32IM, ilp32), in the GNU assembler's syntax.
// Both keep the standard calling convention, and call the SysY library by name. `-march=` may add Zba and Zbb.
#pragma once

#include "target/target.h"

namespace quadc::target::riscv {

Target describe_64();
Target describe_32();

} // namespace quadc::target::riscv
