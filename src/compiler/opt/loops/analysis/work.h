// Estimates the cycles that one iteration of an innermost loop takes on a pipelined processor, apart from cache misses.
// The time is set by the busiest unit, or by the longest *recurrence*: a chain of operations, like the additions of a
// sum, in which each iteration waits for the one before.
#pragma once

#include "opt/loops/analysis/nest.h"

namespace quadc::opt {

struct Work {
    double accesses = 0;
    double float_operations = 0;
    double others = 0;     ///< without the arithmetic on indices, which strength reduction will remove
    double divisions = 0;  ///< which do not overlap each other
    double recurrence = 0; ///< in cycles

    /// Of two loops that are fused.
    Work operator+(const Work& other) const;
    double cycles(const ir::Costs& costs) const;
};

Work estimate_work(Nest& nest, std::size_t innermost);

} // namespace quadc::opt
