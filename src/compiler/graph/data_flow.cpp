// A backward problem is a forward one with the roles of IN and OUT, and of predecessors and successors, exchanged.
#include "graph/data_flow.h"

#include <algorithm>

namespace quadc::graph {
namespace {

/// The value that leaves any other unchanged when the two meet.
BitSet top_of(const DataFlowProblem& problem) {
    const BitSet empty(problem.boundary.size());
    return problem.meet == DataFlowProblem::Meet::Union ? empty : ~empty;
}

BitSet meet_of(const FlowGraph& graph, const DataFlowProblem& problem, std::span<const BlockId> neighbours,
               const IdVector<BlockId, BitSet>& values) {
    if (neighbours.empty()) {
        return problem.boundary;
    }
    BitSet result = top_of(problem);
    for (const BlockId neighbour : neighbours) {
        if (!graph.is_reachable(neighbour)) {
            continue;
        }
        if (problem.meet == DataFlowProblem::Meet::Union) {
            result |= values[neighbour];
        } else {
            result &= values[neighbour];
        }
    }
    return result;
}

} // namespace

std::optional<DataFlowValues> solve(const FlowGraph& graph, const DataFlowProblem& problem,
                                    const std::function<bool(const DataFlowValues&)>& after_round) {
    const bool is_forward = problem.direction == DataFlowProblem::Direction::Forward;
    std::vector<BlockId> order = graph.reverse_postorder();
    std::ranges::sort(order);
    if (!is_forward) {
        std::ranges::reverse(order);
    }
    DataFlowValues values{{graph.size(), top_of(problem)}, {graph.size(), top_of(problem)}};
    IdVector<BlockId, BitSet>& before = is_forward ? values.in : values.out;
    IdVector<BlockId, BitSet>& after = is_forward ? values.out : values.in;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const BlockId block : order) {
            before[block] =
                meet_of(graph, problem, is_forward ? graph.predecessors(block) : graph.successors(block), after);
            BitSet result = problem.gen[block] | (before[block] - problem.kill[block]);
            has_changed = has_changed || result != after[block];
            after[block] = std::move(result);
        }
        if (!after_round(values)) {
            return std::nullopt;
        }
    }
    return values;
}

} // namespace quadc::graph
