// The dominator tree of a function's quadruples.
#pragma once

#include "graph/dominators.h"
#include "ir/flow_graph.h"

namespace quadc::ir {

struct Dominators : graph::Dominators {
    explicit Dominators(const Function& function) : graph::Dominators(flow_graph_of(function)) {}
};

} // namespace quadc::ir
