// The order of blocks, chosen so that the code runs as few jumps as possible.
#pragma once

#include "codegen/machine.h"
#include "ir/costs.h"

namespace quadc::codegen {

/// After allocation: bypasses empty blocks, chains the rest along their most frequent edges, and replaces each jump
/// that is left with a copy of its target where that is small.
void lay_out_blocks(Function& function, const ir::Costs& costs = {});

} // namespace quadc::codegen
