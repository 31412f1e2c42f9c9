// Reads the loops off an arranged function, where every edge to an earlier block closes one.
#include "opt/analysis/flow.h"

namespace quadc::opt {

Predecessors find_predecessors(const Function& function) {
    std::vector<std::pair<BlockId, BlockId>> edges;
    edges.reserve(2 * function.blocks.size());
    for (const BlockId block : function.blocks.ids()) {
        const auto [first, second] = function.blocks[block].targets;
        if (first) {
            edges.emplace_back(first, block);
        }
        if (second && second != first) {
            edges.emplace_back(second, block);
        }
    }
    return {function.blocks.size(), edges};
}

Flow::Flow(const Function& function, Predecessors predecessors, bool is_reducible)
    : predecessors_(std::move(predecessors)), is_reducible_(is_reducible), loop_of_(function.blocks.size()) {
    if (!is_reducible) {
        return;
    }
    LoopId current;
    for (const BlockId block : function.blocks.ids()) {
        if (block != entry_block && predecessors_[block].back() >= block) {
            current =
                loops_.add({block, predecessors_[block].back(), current, current ? loops_[current].depth + 1 : 1});
        }
        loop_of_[block] = current;
        if (current && loops_[current].latch == block) {
            const int height = loops_[current].height;
            current = loops_[current].parent;
            if (current) {
                loops_[current].height = std::max(loops_[current].height, height + 1);
            }
        }
    }
}

std::vector<Loop> Flow::loops_inside_out() const {
    std::vector<Loop> loops(loops_.begin(), loops_.end());
    std::ranges::reverse(loops);
    return loops;
}

std::vector<Edge> exits_of(const Function& function, const Loop& loop) {
    std::vector<Edge> exits;
    for (const BlockId block : loop.blocks()) {
        for (const BlockId successor : function.blocks[block].successors()) {
            if (!loop.contains(successor)) {
                exits.push_back({block, successor});
            }
        }
    }
    return exits;
}

int size_of(const Function& function, const Loop& loop) {
    int size = 0;
    for (const BlockId block : loop.blocks()) {
        size += size_of(function.blocks[block]);
    }
    return size;
}

Offset position_of(const Function& function, const Loop& loop) {
    const Quad& last = function.blocks[loop.latch].terminator();
    return (last.op == Op::Branch ? last : function.blocks[loop.header].terminator()).position;
}

IdVector<BlockId, double> estimate_frequencies(const Function& function, const Flow& flow) {
    constexpr double trips = 16;
    constexpr double ceiling = 1e30;
    IdVector<BlockId, double> frequencies(function.blocks.size(), flow.is_reducible() ? 0 : 1);
    if (!flow.is_reducible()) {
        return frequencies;
    }
    // A loop is left as often as it is entered, so its exits share its preheader's frequency.
    IdVector<LoopId, int> exit_counts(flow.loops().size());
    for (const BlockId block : function.blocks.ids()) {
        for (const BlockId successor : function.blocks[block].successors()) {
            if (flow.leaves_loop({block, successor})) {
                ++exit_counts[flow.loop_of(block)];
            }
        }
    }
    frequencies[entry_block] = 1;
    for (const BlockId block : function.blocks.ids()) {
        if (flow.is_header(block)) {
            frequencies[block] = std::min(frequencies[block] * trips, ceiling);
        }
        const auto successors = function.blocks[block].successors();
        const auto staying = std::ranges::count_if(successors, [&](BlockId to) {
            return !flow.leaves_loop({block, to});
        });
        for (const BlockId successor : successors) {
            if (flow.leaves_loop({block, successor})) {
                const LoopId loop = flow.loop_of(block);
                frequencies[successor] += frequencies[flow.loops()[loop].preheader()] / exit_counts[loop];
            } else if (successor > block) {
                frequencies[successor] += frequencies[block] / static_cast<double>(staying);
            }
        }
    }
    return frequencies;
}

} // namespace quadc::opt
