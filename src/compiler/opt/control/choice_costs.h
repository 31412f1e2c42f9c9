// The cost model of if-conversion. It only chooses between two forms that are both legal.
#pragma once

#include "opt/control/choice_plan.h"

namespace quadc::opt {

/// Whether it costs less to run all of the region and make the choices than it does, on average, to branch.
bool is_cheaper_to_choose(Context& context, const BranchRegion& region, const std::vector<Choice>& choices);

} // namespace quadc::opt
