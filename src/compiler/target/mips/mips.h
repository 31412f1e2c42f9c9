// The target `mips`: one file that runs on MARS, on SPIM and on quadc's simulator, without delay slots.
#pragma once

#include "target/target.h"

namespace quadc::target::mips {

Target describe();

} // namespace quadc::target::mips
