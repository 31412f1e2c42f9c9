// One sweep in reverse postorder. A new number begins after each barrier, where different numbers meet, and at the
// header of a loop that contains a barrier.
#include "opt/analysis/barriers.h"
#include "support/lists.h"

namespace quadc::opt {

Barriers::Barriers(const Context& context, const std::function<bool(const Summary&)>& is_barrier) {
    const Function& function = context.function;
    const Flow& flow = context.flow();
    const auto is_barrier_call = [&](const Quad& quad) {
        return quad.op == Op::Call && is_barrier(context.summary_of(quad));
    };
    const std::vector<BlockId> barrier_blocks = filtered(function.blocks.ids(), [&](BlockId block) {
        return std::ranges::any_of(function.blocks[block].quads, is_barrier_call);
    });
    if (barrier_blocks.empty()) {
        return;
    }
    const auto is_free_of_barriers = [&](BlockRange blocks) {
        const auto first = std::ranges::lower_bound(barrier_blocks, blocks.first);
        return first == barrier_blocks.end() || !blocks.contains(*first);
    };

    at_start_.resize(function.blocks.size());
    at_end_.resize(function.blocks.size());
    at_definition_.resize(function.temps.size());
    int newest = 0;
    for (const BlockId block : function.blocks.ids()) {
        const std::span<const BlockId> predecessors = flow.predecessors(block);
        int number = predecessors.empty() ? 0 : at_end_[std::ranges::min(predecessors)];
        const auto brings_same_number = [&](BlockId from) {
            return from < block ? at_end_[from] == number : flow.is_reducible() && is_free_of_barriers({block, from});
        };
        if (!std::ranges::all_of(predecessors, brings_same_number)) {
            number = ++newest;
        }
        at_start_[block] = number;
        for (const Quad& quad : function.blocks[block].quads) {
            if (is_barrier_call(quad)) {
                number = ++newest;
            }
            if (quad.defined()) {
                at_definition_[quad.defined()] = number;
            }
        }
        at_end_[block] = number;
    }
}

} // namespace quadc::opt
