// The `llvm` target: textual IR with LLVM 12's typed pointers, which calls only the BUAA course's library.
#pragma once

#include "target/target.h"

namespace quadc::target::llvm {

Target describe();

} // namespace quadc::target::llvm
