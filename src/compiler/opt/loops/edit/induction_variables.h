// Gives a loop a new basic induction variable.
#pragma once

#include "opt/loops/analysis/evolution.h"

namespace quadc::opt {

/// Adds a last phi to the header, and its step to the end of the latch. With an `element`, it is a pointer.
InductionVariable add_induction_variable(Function& function, const Loop& loop, Operand start, Operand step,
                                         Type element, Offset position);

} // namespace quadc::opt
