// Applies the algorithms of graph/ to machine code, and predicts branches with two of Ball and Larus's heuristics.
#include "codegen/flow.h"

#include "graph/frequencies.h"

#include <utility>

namespace quadc::codegen {

graph::FlowGraph flow_graph_of(const Function& function) {
    IdVector<BlockId, graph::Targets> targets(function.blocks.size());
    for (const BlockId block : function.order) {
        targets[block] = function.blocks[block].targets;
    }
    return graph::FlowGraph(std::move(targets));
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
                const Instruction jump{.kind = Kind::Jump, .origin = function.blocks[block].code.back().origin};
                const BlockId edge = function.blocks.add({{jump}, {target}});
                function.blocks[block].targets[side] = edge;
                function.order.push_back(edge);
            }
        }
    }
}

Flow::Flow(Function& function)
    : graph_(flow_graph_of(function)), dominators_(graph_), nest_(graph_, dominators_, graph::max_weighted_depth) {
    function.order = nest_.order();
    const IdVector<BlockId, double> frequencies = graph::estimate_frequencies(
        graph_, nest_, trips_per_loop, [&](BlockId id) { return chance_of_first_target(function, id); });
    for (const BlockId id : function.order) {
        function.blocks[id].frequency = static_cast<float>(frequencies[id]);
    }
}

LoopId Flow::loop_at(BlockId block, int depth) const {
    LoopId id = loop_of(block);
    while (loop(id).depth > depth) {
        id = loop(id).parent;
    }
    return loop(id).depth == depth ? id : LoopId();
}

/// A branch is likely to go toward a loop, and two values are more often different than equal.
double Flow::chance_of_first_target(const Function& function, BlockId id) const {
    const Block& block = function.blocks[id];
    const auto starts_loop = [&](BlockId target) {
        const Block& next = function.blocks[target];
        return next.successor_count() == 1 && loop(loop_of(next.targets[0])).depth > loop(loop_of(id)).depth;
    };
    if (starts_loop(block.targets[0]) != starts_loop(block.targets[1])) {
        return starts_loop(block.targets[0]) ? 0.8 : 0.2;
    }
    switch (block.code.back().relation) {
    case ir::Relation::Equal: return 0.45;
    case ir::Relation::NotEqual: return 0.55;
    default: return 0.5;
    }
}

} // namespace quadc::codegen
