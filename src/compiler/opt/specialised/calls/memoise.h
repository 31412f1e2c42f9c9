// What the schedule must know before memoisation has run.
#pragma once

#include "opt/context.h"

namespace quadc::opt {

/// Whether the function has no side effects and one run of its body can call it twice.
bool may_be_memoised(Context& context);

/// Whether one run of the function's body can make two calls of it.
bool may_recurse_twice(Context& context);

} // namespace quadc::opt
