// Solves a data-flow problem, and shows IN and OUT after each round.
#pragma once

#include "lab/views/page.h"

namespace quadc::lab::views {

/// Adds the series "rounds" to the page. `universe` names the members of the sets.
graph::DataFlowValues solve_by_rounds(const Subject& subject, const graph::DataFlowProblem& problem,
                                      std::span<const std::string> universe, Page& page);

} // namespace quadc::lab::views
