// The way through the back end, from a module of quadruples to printed code.
#pragma once

#include "codegen/printer.h"
#include "codegen/selector.h"

namespace quadc::codegen {

/// Selects, allocates and prints every defined function: `main` first, then the rest in the module's order.
/// With `verify`, a wrong allocation throws InternalError.
void generate(Selector& selector, Printer& printer, bool verify);

} // namespace quadc::codegen
