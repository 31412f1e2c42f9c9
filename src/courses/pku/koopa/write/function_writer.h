// Writes one function as Koopa.
#pragma once

#include "courses/pku/koopa/write/spelling.h"
#include "target/target.h"

namespace quadc::courses::pku::koopa {

/// The module must not need flat memory. Above level 0 the function must be in SSA form, and at level 0 it must have no
/// phis. With a source, each of its lines is quoted in a comment above its code.
void write_function(target::Assembly& assembly, const ir::Module& module, const ModuleSpelling& spelling,
                    ir::FunctionId id, const target::CodeOptions& options);

} // namespace quadc::courses::pku::koopa
