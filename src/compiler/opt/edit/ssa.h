// SSA construction. It is used for a new function, and to repair SSA form after a pass has assigned a temporary twice.
#pragma once

#include "opt/analysis/flow.h"

namespace quadc::opt {

/// Gives each assignment a temporary of its own, with phis where they are needed and nowhere else. A variable that is
/// read before it is assigned gives zero. The function must be arranged; it may have phis already.
/// A variable that would need too many phis is moved to memory, so the function grows by at most a constant factor.
void construct_ssa(Function& function, const Flow& flow);

} // namespace quadc::opt
