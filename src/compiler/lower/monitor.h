// Performs the run-time checks of `run --check`, when the interpreter reaches the calls that checks.h describes.
#pragma once

#include "ir/interpreter.h"

namespace quadc::lower {

/// Whether an external function is one of the checks.
bool is_check(const ir::Function& function);

/// Stops one run of the module at its first undefined or unspecified behaviour. Empty if the module has no checks.
ir::ExternalHandler monitor_for(const ir::Module& module);

} // namespace quadc::lower
