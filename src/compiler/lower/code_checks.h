// The run-time checks of `run --check` for intermediate code, which has no tree for checks.h to work from.
#pragma once

#include "ir/module.h"

#include <span>

namespace quadc::lower {

/// Adds checks that each load and store stays inside its object, and that nothing is used before it has a value. To
/// copy or store a temporary that has no value is not a use. The operations in `partial_ops` are also checked for
/// overflow, or for a shift count outside 0 to 31. Only the interpreter can run the result.
void add_code_checks(ir::Module& module, std::span<const ir::Op> partial_ops);

} // namespace quadc::lower
