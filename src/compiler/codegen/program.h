// The value that passes through the back end: instruction selection makes it, register allocation rewrites it, and
// emission prints it.
#pragma once

#include "codegen/description.h"

namespace quadc::codegen {

struct MachineProgram {
    ir::Module quads; ///< what the code was selected from; it also holds the globals and the names
    int level = 0;    ///< 0 is the plain translation; from 1, the code is improved and allocated globally
    Description machine{};

    /// The machine code, with `main` first. It is empty for a target that prints quadruples and has no registers.
    std::vector<Function> functions{};
};

} // namespace quadc::codegen
