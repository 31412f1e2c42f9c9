// Moves an outer loop inside one of its inner loops. This one edit does loop distribution, scalar expansion, strip
// mining and loop interchange:
//
//     for (j = 0; j < n; j = j + 1) {        for each strip of iterations of j {
//         before;                                for (j in the strip) before;
//         for (k ...) body;          ==>         for (k ...) for (j in the strip) body;
//         after;                                 for (j in the strip) after;
//     }                                      }
//
// The strips bound the size of the arrays of scalar expansion. Short strips are the tiles of loop tiling.
#pragma once

#include "opt/loops/locality/value_plan.h"

namespace quadc::opt {

/// A plan, which is made while the analyses are valid and carried out afterwards. Its operands are computed in the
/// outer loop's preheader.
struct Sinking {
    Loop inner;
    ValuePlan values;
    std::optional<int> width;     ///< of a strip; without it there must be nothing to expand
    Operand trips;                ///< of the outer loop, which must be positive if the guard holds
    std::vector<Operand> steps{}; ///< of the outer counters
    std::vector<Quad> guards{};   ///< unless these hold, the original nest runs
};

void sink_outer_loop(Function& function, const Loop& outer, const Sinking& plan);

} // namespace quadc::opt
