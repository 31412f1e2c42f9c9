// List scheduling of one region (Dragon book, algorithm 10.7), with a limit on register pressure.
#pragma once

#include "codegen/scheduling/dependences.h"

#include <array>
#include <span>
#include <vector>

namespace quadc::codegen {

/// A number for the integer registers, and one for the float registers.
using PerFile = std::array<int, 2>;

/// What an instruction's result does to register pressure, which is the number of values that are live at once.
struct ResultUse {
    int file = -1;            ///< the index in a PerFile, or -1 if the result takes no further register
    bool is_live_out = false; ///< it is needed after the region
};

/// Before allocation, the registers that the region's own results may take.
struct RegisterBudget {
    std::vector<ResultUse> results{}; ///< for each instruction; empty after allocation, when there is no limit
    PerFile available{};
};

/// The instructions in a faster order that the graph allows, or nothing if none was found. The new order needs no more
/// registers than are available, unless the old order needed as many.
std::vector<NodeIndex> find_faster_order(std::span<const DependenceNode> nodes, const Pipeline& pipeline,
                                         const RegisterBudget& budget);

} // namespace quadc::codegen
