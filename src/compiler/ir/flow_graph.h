// From a numbered list of quadruples to basic blocks, and the first questions asked of any flow graph.
#pragma once

#include "ir/module.h"

namespace quadc::ir {

/// Cuts straight code into the function's blocks at its leaders (Dragon book, algorithm 8.5), keeping its order.
///
/// In `code` a Jump or Branch has its target as a Label in `result`, a Branch falls through when its relation fails,
/// and the last quadruple is a Jump or a Return. A Branch and a Jump after it become one two-way terminator, and
/// falling into a leader becomes a Jump. Unreachable code is kept. Returns the block of each quadruple.
std::vector<BlockId> partition_into_blocks(Function& function, const std::vector<Quad>& code);

/// Each block's predecessors, each once, in rising order.
IdVector<BlockId, std::vector<BlockId>> predecessors(const Function& function);

/// The reachable blocks, each before its successors except along back edges.
std::vector<BlockId> reverse_postorder(const Function& function);

} // namespace quadc::ir
