// Runs a loop at compile time as far as constants allow, to learn what it would become if it were fully unrolled.
#pragma once

#include "opt/loops/analysis/shape.h"

namespace quadc::opt {

struct UnrollingEstimate {
    /// For each iteration, the branches that are decided, each as the edge that it takes.
    std::vector<std::vector<Edge>> iterations;
    int size = 0;         ///< the quadruples that would be left
    int cost = 0;         ///< of those
    int saved = 0;        ///< the cost of those that would fold away
    int local_places = 0; ///< accesses to the frame's arrays whose indices would become constants
};

/// Nothing, unless the loop surely ends within the limits.
std::optional<UnrollingEstimate> estimate_unrolling(Context& context, const Loop& loop, std::size_t max_trips,
                                                    int max_size);

} // namespace quadc::opt
