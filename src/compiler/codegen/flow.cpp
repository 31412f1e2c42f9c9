// Finds natural loops from the inside out, and estimates frequencies with a few of Ball and Larus's heuristics.
#include "codegen/flow.h"

#include "ir/flow_graph.h"

#include <algorithm>

namespace quadc::codegen {
namespace {

constexpr int deepest_loop = 24;
constexpr float trips_per_loop = 10;
constexpr float least_frequency = 1e-6F;

/// The same flow graph with no code in it, for the analyses of ir/.
ir::Function outline_of(const Function& function) {
    ir::Function outline;
    outline.blocks.reserve(function.blocks.size());
    for (const Block& block : function.blocks) {
        outline.blocks.add({.targets = block.targets});
    }
    return outline;
}

} // namespace

IdVector<BlockId, std::vector<BlockId>> find_predecessors(const Function& function) {
    IdVector<BlockId, std::vector<BlockId>> predecessors(function.blocks.size());
    for (const BlockId block : function.order) {
        for (const BlockId successor : function.blocks[block].successors()) {
            predecessors[successor].push_back(block);
        }
    }
    return predecessors;
}

void order_reachable_blocks(Function& function) {
    function.order = ir::reverse_postorder(outline_of(function));
}

void split_critical_edges(Function& function) {
    IdVector<BlockId, int> entries(function.blocks.size());
    for (const BlockId block : function.order) {
        for (const BlockId successor : function.blocks[block].successors()) {
            ++entries[successor];
        }
    }
    for (const BlockId block : std::vector(function.order)) {
        for (std::size_t side = 0; side < 2 && function.blocks[block].targets[1]; ++side) {
            if (const BlockId target = function.blocks[block].targets[side]; entries[target] > 1) {
                const Instruction jump{.kind = Kind::Jump, .origin = function.blocks[block].code.back().origin};
                const BlockId edge = function.blocks.add({{jump}, {target}});
                function.blocks[block].targets[side] = edge;
                function.order.push_back(edge);
            }
        }
    }
}

Flow::Flow(Function& function)
    : predecessors_(find_predecessors(function)), dominators_(outline_of(function)), loops_(1),
      loop_of_(function.blocks.size(), whole_function) {
    find_loops(function);
    number_loop_depths();
    gather_loops(function);
    estimate_frequencies(function);
}

LoopId Flow::loop_at(BlockId block, int depth) const {
    LoopId id = loop_of_[block];
    while (loops_[id].depth > depth) {
        id = loops_[id].parent;
    }
    return loops_[id].depth == depth ? id : LoopId();
}

void Flow::find_loops(const Function& function) {
    IdVector<LoopId, LoopId> enclosing(1, whole_function); // union-find, toward the outermost loop found so far
    const auto outermost = [&](LoopId id) {
        while (enclosing[id] != id) {
            id = enclosing[id] = enclosing[enclosing[id]];
        }
        return id;
    };
    std::vector<BlockId> pending;
    for (auto header = function.order.rbegin(); header != function.order.rend(); ++header) {
        std::ranges::copy_if(predecessors_[*header], std::back_inserter(pending),
                             [&](BlockId latch) { return dominators_.dominates(*header, latch); });
        if (pending.empty()) {
            continue;
        }
        const LoopId id = loops_.add({*header, whole_function});
        enclosing.add(id);
        loop_of_[*header] = id;
        while (!pending.empty()) {
            BlockId block = pending.back();
            pending.pop_back();
            const LoopId inner = outermost(loop_of_[block]);
            if (inner == id) {
                continue;
            }
            if (inner == whole_function) {
                loop_of_[block] = id;
            } else {
                loops_[inner].parent = enclosing[inner] = id;
                block = loops_[inner].header;
            }
            pending.insert(pending.end(), predecessors_[block].begin(), predecessors_[block].end());
        }
    }
}

void Flow::number_loop_depths() {
    IdVector<LoopId, LoopId> counts_as(loops_.size(), whole_function);
    for (std::size_t index = loops_.size() - 1; index > 0; --index) { // a parent was found after its children
        Loop& loop = loops_[LoopId(index)];
        loop.depth = loops_[loop.parent].depth + 1;
        counts_as[LoopId(index)] = loop.depth <= deepest_loop ? LoopId(index) : counts_as[loop.parent];
    }
    for (LoopId& id : loop_of_) {
        id = counts_as[id];
    }
}

/// Each loop's blocks follow its header, in their old order. That is still a reverse postorder.
void Flow::gather_loops(Function& function) {
    IdVector<LoopId, std::vector<BlockId>> members(loops_.size()); // a header stands for its whole loop
    for (const BlockId block : function.order) {
        const Loop& around = loops_[loop_of_[block]];
        members[around.header == block && around.parent ? around.parent : loop_of_[block]].push_back(block);
    }
    function.order.clear();
    const auto list = [&](const auto& self, LoopId id) -> void {
        for (const BlockId block : members[id]) {
            function.order.push_back(block);
            if (loop_of_[block] != id) {
                self(self, loop_of_[block]);
            }
        }
        loops_[id].last = function.order.back();
    };
    list(list, whole_function);

    IdVector<BlockId, bool> is_passed(function.blocks.size());
    for (const BlockId block : function.order) {
        is_passed[block] = true;
        for (const BlockId successor : function.blocks[block].successors()) {
            const LoopId target = loop_of_[successor];
            is_structured_ &= !is_passed[successor] || (loops_[target].header == successor && is_in(block, target));
        }
    }
}

float Flow::chance_of_first_target(const Function& function, BlockId id, const IdVector<LoopId, int>& exits) const {
    const Block& block = function.blocks[id];
    const LoopId around = loop_of_[id];
    const bool first_stays = is_in(block.targets[0], around);
    if (first_stays != is_in(block.targets[1], around)) {
        const float leaves = 1 / (trips_per_loop * static_cast<float>(exits[around]));
        return first_stays ? 1 - leaves : leaves;
    }
    const auto starts_loop = [&](BlockId target) {
        const Block& next = function.blocks[target];
        return next.successor_count() == 1 && loops_[loop_of_[next.targets[0]]].depth > loops_[around].depth;
    };
    if (starts_loop(block.targets[0]) != starts_loop(block.targets[1])) {
        return starts_loop(block.targets[0]) ? 0.8F : 0.2F;
    }
    switch (block.code.back().relation) {
    case ir::Relation::Equal: return 0.45F;
    case ir::Relation::NotEqual: return 0.55F;
    default: return 0.5F;
    }
}

void Flow::estimate_frequencies(Function& function) {
    IdVector<LoopId, int> exits(loops_.size());
    for (const BlockId id : function.order) {
        function.blocks[id].frequency = id == entry_block ? 1 : 0;
        for (const BlockId successor : function.blocks[id].successors()) {
            exits[loop_of_[id]] += is_in(successor, loop_of_[id]) ? 0 : 1;
        }
    }
    IdVector<BlockId, bool> is_done(function.blocks.size());
    for (const BlockId id : function.order) {
        Block& block = function.blocks[id];
        block.frequency = std::max(block.frequency, least_frequency);
        if (Loop& loop = loops_[loop_of_[id]]; loop.header == id && id != entry_block) {
            loop.entry_frequency = block.frequency;
            block.frequency *= trips_per_loop;
        }
        is_done[id] = true;
        float chance = block.successor_count() == 2 ? chance_of_first_target(function, id, exits) : 1;
        for (const BlockId successor : block.successors()) {
            if (!is_done[successor]) {
                function.blocks[successor].frequency += block.frequency * chance;
            }
            chance = 1 - chance;
        }
    }
}

} // namespace quadc::codegen
