// Estimates the time that a pipelined processor spends waiting in one iteration of a loop.
#pragma once

#include "opt/context.h"

namespace quadc::opt {

/// The issue slots that an iteration leaves empty, and that the work of other iterations could fill if the loop were
/// unrolled. It is 0 unless the loop is one block and the target overlaps operations.
int fillable_slots(Context& context, const Loop& loop);

} // namespace quadc::opt
