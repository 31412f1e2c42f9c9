// Which parts of the source can run. A test of constants, as in `while (1)`, goes one way only. Any other test is
// assumed to go both ways.
#pragma once

#include "ir/module.h"

#include <vector>

namespace quadc::warnings {

/// The function's flow graph, without the edges that a test of constants never takes.
graph::FlowGraph feasible_flow_graph(const ir::Function& function);

/// It does its work at the first question, since most compilations ask none.
class Reachability {
public:
    explicit Reachability(const ir::Module& module) : module_(module) {}

    /// Whether some reachable quadruple comes from that text.
    bool can_run(Range range);

    /// Whether the text has quadruples, and none is reachable.
    bool is_dead(Range range);

    /// Whether a reachable return comes from that place.
    bool can_return_at(Offset position);

private:
    void find_positions();

    const ir::Module& module_;
    bool has_positions_ = false;

    // Each is sorted.
    std::vector<Offset> reachable_;
    std::vector<Offset> unreachable_;
    std::vector<Offset> returns_;
};

} // namespace quadc::warnings
