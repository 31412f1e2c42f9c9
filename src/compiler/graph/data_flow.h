// The iterative algorithm for data-flow problems (Dragon book, algorithm 9.25), where a value is a set and each block's
// transfer function is gen ∪ (x - kill). Reaching definitions, live variables, available expressions and dominators
// are all of this form. It takes time and memory in proportion to the number of blocks times the size of a set, so the
// optimiser uses sparse algorithms instead.
#pragma once

#include "graph/flow_graph.h"

#include <boost/dynamic_bitset.hpp>

#include <functional>
#include <optional>

namespace quadc::graph {

using BitSet = boost::dynamic_bitset<>;

struct DataFlowProblem {
    enum class Direction : std::uint8_t { Forward, Backward };
    enum class Meet : std::uint8_t { Union, Intersection };

    /// Every set starts empty, with room for `universe` members.
    DataFlowProblem(Direction its_direction, Meet its_meet, std::size_t block_count, std::size_t universe)
        : direction(its_direction), meet(its_meet), boundary(universe), gen(block_count, boundary),
          kill(block_count, boundary) {}

    Direction direction;
    Meet meet;
    BitSet boundary; ///< what holds at the function's entry or, going backward, at its exits
    IdVector<BlockId, BitSet> gen;
    IdVector<BlockId, BitSet> kill;
};

/// What holds at the start and at the end of each block. It means nothing for an unreachable block.
struct DataFlowValues {
    IdVector<BlockId, BitSet> in;
    IdVector<BlockId, BitSet> out;
};

/// Each round visits the reachable blocks in the order of their numbers, or in reverse for a backward problem. The last
/// round is the one that changes nothing. `after_round` sees every round, and can give up by returning false.
std::optional<DataFlowValues> solve(const FlowGraph& graph, const DataFlowProblem& problem,
                                    const std::function<bool(const DataFlowValues&)>& after_round);

} // namespace quadc::graph
