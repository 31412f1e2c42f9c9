// Rewrites the operations on bits, which the MiniMachine lacks.
#pragma once

#include "ir/module.h"

namespace quadc::target::mm {

/// Each becomes arithmetic where one quadruple will do, and otherwise a call of a helper in runtime/mm.sy. All that
/// remains is an And whose second argument is a constant mask of low bits, which selection does as a remainder.
void legalise(ir::Module& module);

} // namespace quadc::target::mm
