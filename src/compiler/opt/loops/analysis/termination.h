// Termination analysis: whether a loop is proved to end, and whether anything can stop it before its test does.
// No loop is assumed to end. A program that never ends is valid, and must still never end after optimisation.
#pragma once

#include "opt/loops/analysis/evolution.h"

namespace quadc::opt {

/// Whether every iteration accesses memory at an address that moves by a fixed step other than zero. Such a loop
/// would leave its array if it ran for ever.
bool walks_through_array(Evolution& evolution);

/// Whether the loop is proved to take its back edge a finite number of times. Its inner loops and calls may not end.
bool is_finite(Context& context, const Loop& loop);

/// The latch of the first inner loop that is not proved to be finite, or no id.
BlockId first_unbounded_inner_loop(Context& context, const Loop& loop);

/// Whether the loop, once it has had any effect, is stopped only by the test in its latch: there is no other exit and
/// no later trap, and its inner loops and calls all end. Only then does the trip count tell which accesses will happen.
bool runs_to_completion(Context& context, const Loop& loop);

} // namespace quadc::opt
