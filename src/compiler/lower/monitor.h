// Answers the checking quadruples as the interpreter runs them.
#pragma once

#include "ir/interpreter.h"

namespace quadc::lower {

/// Whether an external function is one of the checks.
bool is_check(const ir::Function& function);

/// Stops one run of the module at the first thing that it should not rely on. Empty if the module has no checks.
ir::ExternalHandler monitor_for(const ir::Module& module);

} // namespace quadc::lower
