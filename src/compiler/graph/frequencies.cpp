// Frequencies are propagated along the forward edges, in one pass. A header multiplies what reaches it by the trip
// count. A loop is left as often as it is entered, so a long row of loops makes the frequency neither grow nor shrink.
#include "graph/frequencies.h"

#include <algorithm>

namespace quadc::graph {
namespace {

/// The outermost loop that an edge leaves, or no id.
LoopId loop_left_by(const LoopNest& nest, BlockId from, BlockId to) {
    LoopId left;
    for (LoopId loop = nest.loop_of(from); !nest.contains(loop, to); loop = nest.loops()[loop].parent) {
        left = loop;
    }
    return left;
}

IdVector<LoopId, int> count_exits(const FlowGraph& graph, const LoopNest& nest) {
    IdVector<LoopId, int> counts(nest.loops().size());
    for (const BlockId block : nest.order()) {
        for (const BlockId successor : graph.successors(block)) {
            if (const LoopId loop = loop_left_by(nest, block, successor)) {
                ++counts[loop];
            }
        }
    }
    return counts;
}

} // namespace

IdVector<BlockId, double> estimate_frequencies(const FlowGraph& graph, const LoopNest& nest, double trips,
                                               const std::function<double(BlockId)>& chance_of_first) {
    const IdVector<LoopId, int> exit_counts = count_exits(graph, nest);
    IdVector<BlockId, double> frequencies(graph.size());
    frequencies[entry_block] = 1;
    for (const BlockId block : nest.order()) {
        frequencies[block] = std::max(frequencies[block], least_frequency) * (nest.is_header(block) ? trips : 1);
        const std::span<const BlockId> targets = graph.successors(block);
        const bool is_choice = targets.size() == 2 && nest.contains(nest.loop_of(block), targets[0]) &&
                               nest.contains(nest.loop_of(block), targets[1]);
        const double first_chance = is_choice ? chance_of_first(block) : 1;
        const double share = frequencies[block] / static_cast<double>(targets.size() > 2 ? targets.size() : 1);
        for (std::size_t side = 0; side < targets.size(); ++side) {
            const BlockId target = targets[side];
            if (nest.position(target) <= nest.position(block)) {
                continue; // the trip count stands for the back edges
            }
            if (const LoopId loop = loop_left_by(nest, block, target)) {
                frequencies[target] += frequencies[nest.loops()[loop].header] / trips / exit_counts[loop];
            } else {
                frequencies[target] += share * (is_choice && side == 1 ? 1 - first_chance : first_chance);
            }
        }
    }
    return frequencies;
}

} // namespace quadc::graph
