// Partitions three-address code into basic blocks, and gives their flow graph to the algorithms of graph/.
#pragma once

#include "graph/flow_graph.h"
#include "ir/module.h"

namespace quadc::ir {

/// Cuts straight code into the function's blocks at its leaders (Dragon book, algorithm 8.5), keeping its order.
///
/// In `code` a Jump or Branch has its target as a Label in `result`, a Branch falls through when its relation fails,
/// and the last quadruple is a Jump or a Return. A Branch and a Jump after it become one two-way terminator, and
/// falling into a leader becomes a Jump. Unreachable code is kept. Returns the block of each quadruple.
std::vector<BlockId> partition_into_blocks(Function& function, const std::vector<Quad>& code);

/// The edges between the function's blocks, as they are now.
graph::FlowGraph flow_graph_of(const Function& function);

/// The reachable blocks, for those who need no more of the flow graph.
std::vector<BlockId> reverse_postorder(const Function& function);

} // namespace quadc::ir
