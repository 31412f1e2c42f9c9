// Gives a loop a new counter.
#pragma once

#include "opt/loops/analysis/evolution.h"

namespace quadc::opt {

/// Adds a last phi to the header, and its step to the end of the latch. With an `element`, the counter is a pointer.
Counter add_counter(Function& function, const Loop& loop, Operand start, Operand step, Type element, Offset position);

} // namespace quadc::opt
