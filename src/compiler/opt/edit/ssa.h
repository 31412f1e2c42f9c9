// SSA construction, which serves both for a new function and after a pass that has assigned a temporary twice.
#pragma once

#include "ir/dominators.h"
#include "opt/analysis/flow.h"

namespace quadc::opt {

/// Gives each assignment a temporary of its own, with phis where they are needed and nowhere else. A variable that is
/// read before it is assigned gives zero. The function must be arranged; it may have phis already.
void construct_ssa(Function& function, const Flow& flow, const ir::Dominators& dominators);

} // namespace quadc::opt
