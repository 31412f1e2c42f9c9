// Decides whether the stores of an iteration may wait until some later iterations have done their loads.
#pragma once

#include "opt/loops/analysis/trip_count.h"

#include <optional>
#include <utility>
#include <vector>

namespace quadc::opt {

struct StoreDelay {
    int iterations = 0;         ///< a store may move to the end of the iteration that is so many later
    std::vector<Quad> guards{}; ///< the overlap tests that must hold on entry to the loop

    /// The results of loads that read the same value in every iteration, each with that value from the preheader.
    std::vector<std::pair<TempId, Operand>> invariant_loads{};
};

/// For a loop of one block that is unrolled `factor` times. There is no result if a load may need an earlier store, or
/// if the instruction scheduler can tell the accesses apart by itself. Adds to the preheader what the guards read.
std::optional<StoreDelay> plan_store_delay(const TripCount& count, int factor);

} // namespace quadc::opt
