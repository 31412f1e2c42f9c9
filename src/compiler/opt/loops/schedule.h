// The order of the loop passes, in the three stages at which the whole schedule calls on them.
#pragma once

#include "opt/manager.h"

namespace quadc::opt {

/// Runs the scalar passes that clear up after a loop has changed.
using Tidy = std::function<void()>;

/// Rotates loops, empties them of invariants, and removes those that are not needed. Little code is copied.
void shape_loops(Manager& manager, Context& context, const Tidy& tidy);

/// Copies loops to take tests out of them, and keeps memory in registers. It is meant to follow inlining.
void transform_loops(Manager& manager, Context& context, const Tidy& tidy);

/// Fits innermost loops to the machine. Their pointers and tests are then harder to analyse, so this comes last.
void finish_loops(Manager& manager, Context& context, const Tidy& tidy);

} // namespace quadc::opt
