// The part of scheduling that moves instructions from one basic block to another.
#pragma once

#include "codegen/scheduling/register_budget.h"

namespace quadc::codegen {

/// Before allocation: in loops, moves the first loads after an `if` statement to the block that begins the statement.
void move_loads_up(const SchedulingJob& job, const Flow& flow, BudgetEstimator& estimator);

} // namespace quadc::codegen
