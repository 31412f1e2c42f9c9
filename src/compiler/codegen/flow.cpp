// Applies the algorithms of graph/ to machine code, and predicts branches with some of Ball and Larus's heuristics.
#include "codegen/flow.h"

#include "graph/frequencies.h"

#include <algorithm>
#include <map>
#include <utility>

namespace quadc::codegen {
namespace {

constexpr float trips_per_loop = 10;

/// A new block that only jumps to `target`, for an edge from `source`.
BlockId add_edge_block(Function& function, BlockId source, BlockId target) {
    const Instruction jump{.kind = Kind::Jump, .origin = function.blocks[source].code.back().origin};
    return function.order.emplace_back(function.blocks.add({{jump}, {target}}));
}

/// The entries with the same target are one edge, so they share one block.
void split_table_edges(Function& function, BlockId block, const graph::FlowGraph& graph) {
    std::map<BlockId, BlockId> edge_blocks;
    std::vector<BlockId> table = function.blocks[block].table;
    for (BlockId& entry : table) {
        if (graph.predecessors(entry).size() > 1) {
            BlockId& edge = edge_blocks[entry];
            edge = edge ? edge : add_edge_block(function, block, entry);
            entry = edge;
        }
    }
    function.blocks[block].table = std::move(table);
}

} // namespace

graph::FlowGraph flow_graph_of(const Function& function) {
    IdVector<BlockId, graph::Targets> targets(function.blocks.size());
    std::vector<std::pair<BlockId, BlockId>> table_edges;
    for (const BlockId block : function.order) {
        targets[block] = function.blocks[block].targets;
        for (const BlockId entry : function.blocks[block].table) {
            table_edges.emplace_back(block, entry);
        }
    }
    return graph::FlowGraph(std::move(targets), {function.blocks.size(), table_edges});
}

void order_reachable_blocks(Function& function) {
    function.order = flow_graph_of(function).reverse_postorder();
}

void split_critical_edges(Function& function) {
    const graph::FlowGraph graph = flow_graph_of(function);
    for (const BlockId block : std::vector(function.order)) {
        const graph::Targets targets = function.blocks[block].targets;
        for (std::size_t side = 0; side < 2 && targets[1]; ++side) {
            if (const BlockId target = targets[side];
                graph.predecessors(target).size() > 1 || targets[0] == targets[1]) {
                const BlockId edge = add_edge_block(function, block, target);
                function.blocks[block].targets[side] = edge;
            }
        }
        split_table_edges(function, block, graph);
    }
}

Flow::Flow(Function& function)
    : graph_(flow_graph_of(function)), dominators_(graph_), nest_(graph_, dominators_, graph::max_weighted_depth),
      trips_(nest_.loops().size(), trips_per_loop) {
    function.order = nest_.order();
    const IdVector<BlockId, double> frequencies = graph::estimate_frequencies(
        graph_, nest_, trips_per_loop, [&](BlockId id) { return chance_of_first_target(function, id); });
    for (const BlockId id : function.order) {
        function.blocks[id].frequency = static_cast<float>(frequencies[id]);
    }
    shorten_recursive_loops(function);
}

/// Each activation is made by one call, so on average an activation makes few calls of its own function. A loop that
/// makes such a call in most iterations must therefore be short.
void Flow::shorten_recursive_loops(Function& function) {
    constexpr float calls_per_loop = 2;
    constexpr float least_trips = 2;
    const auto is_own_call = [&](const Instruction& each) {
        return each.kind == Kind::Call && each.symbol == ir::Operand(function.id);
    };
    IdVector<LoopId, float> calls(trips_.size());
    for (const BlockId id : function.order) {
        const Block& block = function.blocks[id];
        calls[loop_of(id)] += block.frequency * static_cast<float>(std::ranges::count_if(block.code, is_own_call));
    }
    for (std::size_t index = trips_.size(); --index > 0;) { // inner loops first
        if (const LoopId id(index); calls[id] > 0) {
            const float per_iteration = calls[id] / function.blocks[loop(id).header].frequency;
            trips_[id] = std::clamp(calls_per_loop / per_iteration, least_trips, trips_per_loop);
            calls[loop(id).parent] += calls[id] * trips_[id] / trips_per_loop;
        }
    }
    IdVector<LoopId, float> scales(trips_.size(), 1);
    for (std::size_t index = 1; index < trips_.size(); ++index) {
        const LoopId id(index);
        scales[id] = scales[loop(id).parent] * trips_[id] / trips_per_loop;
    }
    for (const BlockId id : function.order) {
        function.blocks[id].frequency *= scales[loop_of(id)];
    }
}

LoopId Flow::loop_at(BlockId block, int depth) const {
    LoopId id = loop_of(block);
    while (loop(id).depth > depth) {
        id = loop(id).parent;
    }
    return loop(id).depth == depth ? id : LoopId();
}

Flow::Destination Flow::destination_of(const Function& function, BlockId source, BlockId target,
                                       bool seeks_guard) const {
    constexpr int most_jumps = 3;
    bool is_shared = false;
    for (int jumps = 0; jumps <= most_jumps; ++jumps) {
        const LoopId inner = loop_of(target);
        if (loop(inner).depth > loop(loop_of(source)).depth) {
            const auto is_outside = [&](BlockId from) { return !is_in(from, inner); };
            return is_shared || std::ranges::count_if(predecessors(target), is_outside) > 1 ? Destination::Fallback
                                                                                            : Destination::Loop;
        }
        const Block& block = function.blocks[target];
        is_shared = is_shared || predecessors(target).size() > 1;
        if (block.successor_count() != 1) {
            const auto falls_back = [&](BlockId next) {
                return destination_of(function, target, next, false) == Destination::Fallback;
            };
            const bool is_guard = seeks_guard && !is_shared && block.successor_count() == 2 &&
                                  std::ranges::any_of(block.targets, falls_back);
            return is_guard ? Destination::Guard : Destination::Other;
        }
        target = block.targets[0];
    }
    return Destination::Other;
}

/// A bounds check usually passes, and so does a guard before the faster version of a loop. A branch is likely to go
/// toward a loop, two values are more often different than equal, and an integer is seldom negative.
double Flow::chance_of_first_target(const Function& function, BlockId id) const {
    const Block& block = function.blocks[id];
    if (!function.blocks[block.targets[0]].table.empty()) {
        return 0.9;
    }
    const Destination first = destination_of(function, id, block.targets[0]);
    const Destination second = destination_of(function, id, block.targets[1]);
    if (first != Destination::Other && second != Destination::Other &&
        (first == Destination::Fallback) != (second == Destination::Fallback)) {
        return first == Destination::Fallback ? 0.1 : 0.9;
    }
    const auto starts_loop = [&](BlockId target) {
        const Block& next = function.blocks[target];
        return (target == block.targets[0] ? first : second) == Destination::Guard ||
               (next.successor_count() == 1 && loop(loop_of(next.targets[0])).depth > loop(loop_of(id)).depth);
    };
    if (starts_loop(block.targets[0]) != starts_loop(block.targets[1])) {
        return starts_loop(block.targets[0]) ? 0.8 : 0.2;
    }
    const Instruction& branch = block.code.back();
    const bool tests_sign = is_physical(branch.sources[1]); // before allocation, this can only be the zero register
    switch (branch.relation) {
    case ir::Relation::Less: return tests_sign ? 0.3 : 0.5;
    case ir::Relation::GreaterOrEqual: return tests_sign ? 0.7 : 0.5;
    case ir::Relation::Equal: return 0.45;
    case ir::Relation::NotEqual: return 0.55;
    case ir::Relation::Below: return 0.8; // only a pass makes such a test, to check that a value is in a range
    case ir::Relation::AboveOrEqual: return 0.2;
    default: return 0.5;
    }
}

} // namespace quadc::codegen
