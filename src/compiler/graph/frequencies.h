// Static estimation of block frequencies: how often each block runs for one call of its function.
// The result is a guess. It may choose among legal rewrites, but must never decide whether one is legal.
#pragma once

#include "graph/loops.h"

#include <functional>

namespace quadc::graph {

/// These bounds keep the frequencies, and the costs that are computed from them, well within the range of a `float`.
constexpr int max_weighted_depth = 24;
constexpr double least_frequency = 1e-20;

/// The nest must be made with `max_weighted_depth`. Each loop is taken to run `trips` times, which is at most 16.
/// For a branch that leaves no loop, `chance_of_first` gives the probability that it goes to its first target.
/// The entries of a jump table are equally likely.
IdVector<BlockId, double> estimate_frequencies(const FlowGraph& graph, const LoopNest& nest, double trips,
                                               const std::function<double(BlockId)>& chance_of_first);

} // namespace quadc::graph
