// How the values of a nest get to their uses once its outer loop is distributed over the three stages (stages.h).
//
// In `for (j ...) { s = 0; for (k ...) s = s + a[k][j]; c[j] = s; }`, every `j` needs its own `s` as soon as the loops
// change places. *Scalar expansion* gives it one, by keeping `s` in an array with an element for each `j`.
#pragma once

#include "opt/loops/analysis/stages.h"

namespace quadc::opt {

struct ValuePlan {
    /// A phi of a loop's header.
    struct Variable {
        TempId phi;
        Operand start;
        Operand next;
    };

    std::vector<InductionVariable> outer_counters;
    std::vector<Variable> carried; ///< the other outer phis, which only the last stage uses

    std::vector<Variable> shared; ///< inner phis that are the same for all outer iterations
    std::vector<Variable> sums;   ///< inner phis that add up integers over the whole nest, in any order
    std::vector<Variable> expanded;

    // The values of the first stage that later ones use. Cheap ones are computed again, and the others are expanded.
    std::vector<Quad> recomputed;
    std::vector<TempId> early_values;

    /// The values of the inner loop that the last stage uses, apart from the results of expanded phis.
    std::vector<TempId> late_values;

    std::size_t array_count() const { return expanded.size() + early_values.size() + late_values.size(); }
};

/// Nothing, if an outer iteration needs a result of the one before it in its first two stages. There must be one inner
/// loop, which is never skipped.
std::optional<ValuePlan> plan_values(const Nest& nest, const Stages& stages);

} // namespace quadc::opt
