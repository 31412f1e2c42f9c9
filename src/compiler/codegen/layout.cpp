// Block placement: jump threading, Pettis and Hansen's bottom-up chaining, and then tail duplication.
//
// The rewrite is legal when a bypassed block holds only a jump, and a copy of a block takes the place of a jump to it
// and keeps its targets. A branch may swap its targets and negate its relation, because machine branches compare
// integers. A cycle of empty blocks remains an endless loop. Frequencies choose only the order and the copies.
//
// A pipelined processor loses a little time at each taken branch, so there the more likely target should come next. If
// it turns a branch over one instruction into a predicate, such a branch keeps that form whatever the frequencies are.
#include "codegen/layout.h"

#include "codegen/flow.h"
#include "support/disjoint_sets.h"

#include <algorithm>
#include <utility>

namespace quadc::codegen {
namespace {

/// In instructions: the blocks that are copied in place of any jump, and in place of a jump in a loop.
constexpr std::size_t small_tail = 6;
constexpr std::size_t small_tail_in_loop = 16;

struct Edge {
    BlockId from;
    BlockId to;
    float frequency;
    float gain; ///< in jumps, what is saved if `to` comes straight after `from`
};

/// Bypasses the empty blocks, and lists the edges. Their frequencies are read before the empty blocks go.
std::vector<Edge> thread_jumps(Function& function) {
    DisjointSets<BlockId> final_targets(function.blocks.size()); // in a cycle of empty blocks, one of them remains
    for (const BlockId id : function.order) {
        if (function.blocks[id].code.front().kind == Kind::Jump) {
            final_targets.unite(function.blocks[id].targets[0], id);
        }
    }
    std::vector<Edge> edges;
    for (const BlockId id : function.order) {
        Block& block = function.blocks[id];
        if (block.successor_count() == 1) {
            block.targets[0] = final_targets.find(block.targets[0]);
            edges.push_back({id, block.targets[0], block.frequency, block.frequency});
        } else if (block.successor_count() == 2) {
            // If neither target follows, the branch takes the more frequent way and a jump the other.
            const std::array frequencies{function.blocks[block.targets[0]].frequency,
                                         function.blocks[block.targets[1]].frequency};
            for (std::size_t side = 0; side < 2; ++side) {
                block.targets[side] = final_targets.find(block.targets[side]);
                edges.push_back({id, block.targets[side], frequencies[side], std::ranges::min(frequencies)});
            }
            if (frequencies[0] < frequencies[1]) {
                std::swap(block.targets[0], block.targets[1]);
                block.code.back().relation = ir::negated(block.code.back().relation);
            }
        }
        for (BlockId& entry : block.table) { // no entry gains by following the table
            entry = final_targets.find(entry);
        }
    }
    return edges;
}

/// In machine instructions, or any number over `limit` if it is longer than that.
std::size_t length_of(const Block& block, std::size_t limit) {
    std::size_t length = 0;
    for (auto next = block.code.begin(); next != block.code.end() && length <= limit; ++next) {
        length += next->opcode != nullptr ? next->opcode->length : 1;
    }
    return length;
}

/// The target that has one instruction and then goes to the block's other target, or no id.
BlockId skipped_target(const Function& function, const Block& block) {
    for (std::size_t side = 0; side < 2 && block.successor_count() == 2; ++side) {
        const Block& target = function.blocks[block.targets[side]];
        if (target.successor_count() == 1 && target.targets[0] == block.targets[1 - side] &&
            length_of(target, 2) == 2 && target.code.front().kind != Kind::Call) {
            return block.targets[side];
        }
    }
    return {};
}

/// Adds the time of taken branches and of mispredictions to the gains. A backward edge gains nothing, because one edge
/// of each loop has to be taken.
void weigh_for_pipeline(const Function& function, const ir::Costs& costs, std::vector<Edge>& edges) {
    constexpr float taken_cost = 0.5F;
    IdVector<BlockId, std::size_t> places(function.blocks.size());
    IdVector<BlockId, float> short_branch_gains(function.blocks.size()); // for the skipped blocks
    for (std::size_t place = 0; place < function.order.size(); ++place) {
        const Block& block = function.blocks[function.order[place]];
        places[function.order[place]] = place;
        if (const BlockId skipped = costs.has_short_branches ? skipped_target(function, block) : BlockId()) {
            short_branch_gains[skipped] = block.frequency * static_cast<float>(costs.misprediction);
        }
    }
    for (Edge& edge : edges) {
        if (places[edge.to] > places[edge.from]) {
            edge.gain += taken_cost * edge.frequency + short_branch_gains[edge.from] + short_branch_gains[edge.to];
        }
    }
}

void chain_blocks(Function& function, std::vector<Edge> edges) {
    IdVector<BlockId, BlockId> next(function.blocks.size());
    IdVector<BlockId, bool> has_previous(function.blocks.size());
    IdVector<BlockId, BlockId> other_end(function.blocks.size()); // for the two ends of each chain
    for (const BlockId id : function.order) {
        other_end[id] = id;
    }
    // A branch gains the same whichever target follows it, so it takes one that no other block could use.
    const graph::FlowGraph graph = flow_graph_of(function);
    std::ranges::stable_sort(edges, std::greater(), [&](const Edge& edge) {
        return std::tuple(edge.gain, graph.predecessors(edge.to).size() == 1, edge.frequency);
    });
    for (const Edge& edge : edges) {
        if (other_end[edge.from] && !next[edge.from] && !has_previous[edge.to] && other_end[edge.from] != edge.to) {
            next[edge.from] = edge.to;
            has_previous[edge.to] = true;
            const BlockId head = other_end[edge.from];
            const BlockId tail = other_end[edge.to];
            other_end[head] = tail;
            other_end[tail] = head;
        }
    }
    std::vector<BlockId> order;
    for (const BlockId head : function.order) {
        for (BlockId id = has_previous[head] ? BlockId() : head; id; id = next[id]) {
            order.push_back(id);
        }
    }
    function.order = std::move(order);
}

/// A table has one label, so it cannot be copied. A copy of its bounds check at the end of every case would take more
/// words than the table saves. A copy of a short branch would not be short.
bool may_copy(const Function& function, const Block& tail, const ir::Costs& costs) {
    const auto has_table = [&](BlockId id) { return !function.blocks[id].table.empty(); };
    if (costs.has_short_branches && skipped_target(function, tail)) {
        return false;
    }
    return tail.table.empty() && !(costs.is_cramped && std::ranges::any_of(tail.successors(), has_table));
}

void duplicate_tails(Function& function, const ir::Costs& costs) {
    for (std::size_t index = 0; index < function.order.size(); ++index) {
        const BlockId id = function.order[index];
        const BlockId following = index + 1 < function.order.size() ? function.order[index + 1] : BlockId();
        Block& block = function.blocks[id];
        std::size_t room = block.frequency > 1 ? small_tail_in_loop : small_tail;
        while (block.successor_count() == 1 && block.targets[0] != following && block.targets[0] != id) {
            const Block& tail = function.blocks[block.targets[0]];
            const std::size_t length = length_of(tail, room);
            if (length > room || !may_copy(function, tail, costs)) {
                break;
            }
            room -= length;
            block.code.pop_back();
            block.code.insert(block.code.end(), tail.code.begin(), tail.code.end());
            block.targets = tail.targets;
        }
    }
}

void drop_unreachable_blocks(Function& function) {
    const graph::FlowGraph graph = flow_graph_of(function);
    std::erase_if(function.order, [&](BlockId id) { return !graph.is_reachable(id); });
}

} // namespace

void lay_out_blocks(Function& function, const ir::Costs& costs) {
    std::vector<Edge> edges = thread_jumps(function);
    drop_unreachable_blocks(function);
    if (costs.misprediction > 0) {
        weigh_for_pipeline(function, costs, edges);
    }
    chain_blocks(function, std::move(edges));
    duplicate_tails(function, costs);
    drop_unreachable_blocks(function);
}

} // namespace quadc::codegen
