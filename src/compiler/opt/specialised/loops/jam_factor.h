// Chooses how many iterations of an outer loop unroll-and-jam lets run together.
#pragma once

#include "opt/loops/analysis/stages.h"

namespace quadc::opt {

/// 1 if no number pays.
int choose_jam_factor(Nest& nest, const Stages& stages);

} // namespace quadc::opt
