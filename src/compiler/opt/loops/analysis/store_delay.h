// Decides whether the stores of several iterations may wait until those iterations have done all their loads.
#pragma once

#include "opt/loops/analysis/evolution.h"

#include <optional>
#include <vector>

namespace quadc::opt {

struct StoreDelay {
    int iterations = 0;         ///< how many may run before their stores do
    std::vector<Quad> guards{}; ///< the overlap tests that must hold on entry to the loop
};

/// For a loop of one block that is unrolled `factor` times. There is no result if a load may need an earlier store, or
/// if the instruction scheduler can tell the accesses apart by itself. Adds to the preheader what the guards read.
std::optional<StoreDelay> plan_store_delay(Evolution& evolution, int factor);

} // namespace quadc::opt
