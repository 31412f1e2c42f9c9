// Guesses at how well a processor predicts a branch. They may choose among legal rewrites, but must never decide
// whether one is legal.
#pragma once

#include "opt/analysis/definitions.h"
#include "opt/analysis/flow.h"

namespace quadc::opt {

/// The chance that the branch at the end of the block is mispredicted. A test of loop counters and invariants follows a
/// pattern that the processor learns, and a test of data does not.
double chance_of_misprediction(const Function& function, const Flow& flow, const Definitions& definitions,
                               BlockId block);

/// Whether an integer seems to wrap around, as a hash value does, so that it is as often negative as not.
bool has_random_sign(const Function& function, const Definitions& definitions, Operand value);

} // namespace quadc::opt
