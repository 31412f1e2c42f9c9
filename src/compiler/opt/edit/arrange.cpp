// Loop canonicalisation: gives each natural loop a preheader, a single latch and exit blocks of its own, and numbers
// the blocks so that each loop's are consecutive.
//
// The rewrite is legal when every phi has an input for each edge that can run. It only deletes unreachable blocks,
// replaces a branch whose targets are the same with a jump, and puts blocks that hold nothing but phis on edges.
#include "opt/edit/arrange.h"

#include "ir/flow_graph.h"
#include "opt/edit/blocks.h"

#include <utility>

namespace quadc::opt {
namespace {

void drop_needless_branches(Function& function) {
    for (Block& block : function.blocks) {
        if (block.targets[1] && block.targets[0] == block.targets[1]) {
            set_jump(block, block.targets[0]);
        }
    }
}

void narrow_wide_joins(Function& function, const graph::FlowGraph& graph) {
    for (const BlockId block : function.blocks.ids()) {
        std::span<const BlockId> rest = graph.predecessors(block);
        if (rest.size() <= max_predecessors) {
            continue;
        }
        // Edges that go forward are gathered apart from those that go back, so that a loop keeps its header.
        std::vector<std::span<const BlockId>> groups;
        while (!rest.empty()) {
            const auto forward = static_cast<std::size_t>(std::ranges::lower_bound(rest, block) - rest.begin());
            const std::size_t count = std::min(forward > 0 ? forward : rest.size(), max_predecessors);
            groups.push_back(rest.first(count));
            rest = rest.subspan(count);
        }
        gather_edge_groups(function, groups, block);
    }
}

void add_preheaders_and_latches(Function& function, const graph::FlowGraph& graph, const graph::LoopNest& nest) {
    for (const BlockId header : function.blocks.ids()) {
        if (!nest.is_header(header)) {
            continue;
        }
        const std::span<const BlockId> sources = graph.predecessors(header);
        const auto first_latch = std::ranges::lower_bound(sources, header);
        const std::span<const BlockId> entries(sources.begin(), first_latch);
        const std::span<const BlockId> latches(first_latch, sources.end());
        if (entries.size() > 1 || function.blocks[entries[0]].successor_count() > 1) {
            gather_edges(function, entries, header);
        }
        if (latches.size() > 1 || nest.loop_of(latches[0]) != nest.loop_of(header)) {
            gather_edges(function, latches, header);
        }
    }
}

void add_exit_blocks(Function& function, const graph::FlowGraph& graph, const graph::LoopNest& nest) {
    for (const BlockId block : function.blocks.ids()) {
        for (const BlockId successor : graph.successors(block)) {
            if (graph.predecessors(successor).size() > 1 && !nest.contains(nest.loop_of(block), successor)) {
                split_edge(function, {block, successor});
            }
        }
    }
}

} // namespace

void reorder_blocks(Function& function, const std::vector<BlockId>& order) {
    IdVector<BlockId, BlockId> renamed(function.blocks.size());
    IdVector<BlockId, Block> blocks;
    blocks.reserve(order.size());
    for (const BlockId block : order) {
        renamed[block] = blocks.add(std::move(function.blocks[block]));
    }
    for (Block& block : blocks) {
        for (BlockId& successor : block.successors()) {
            successor = renamed[successor];
        }
    }
    for (const BlockId block : blocks.ids()) {
        for (const Quad& phi : phis(blocks[block])) {
            for (PhiInput& input : function.phi_inputs(phi)) {
                input.from = renamed[input.from];
            }
            std::erase_if(function.phi_inputs(phi), [&](const PhiInput& input) {
                return !input.from ||
                       (blocks[input.from].targets[0] != block && blocks[input.from].targets[1] != block);
            });
        }
    }
    function.blocks = std::move(blocks);
}

Flow arrange(Function& function) {
    drop_needless_branches(function);
    // A step that adds blocks makes the graph out of date, so the work then starts again.
    while (true) {
        reorder_blocks(function, ir::reverse_postorder(function));
        graph::FlowGraph graph = ir::flow_graph_of(function);
        const auto is_unchanged = [&] { return function.blocks.size() == graph.size(); };
        narrow_wide_joins(function, graph);
        if (!is_unchanged()) {
            continue;
        }
        graph::Dominators dominators(graph);
        const graph::LoopNest nest(graph, dominators);
        if (!nest.is_structured() || nest.loops().size() == 1) {
            return {std::move(graph), std::move(dominators), nest};
        }
        add_preheaders_and_latches(function, graph, nest);
        if (is_unchanged()) {
            add_exit_blocks(function, graph, nest);
        }
        if (!is_unchanged()) {
            continue;
        }
        if (!std::ranges::is_sorted(nest.order())) {
            reorder_blocks(function, nest.order());
            graph = ir::flow_graph_of(function);
            dominators = graph::Dominators(graph);
        }
        return {std::move(graph), std::move(dominators), nest};
    }
}

void compact(Function& function) {
    Function old;
    std::swap(old.temps, function.temps);
    std::swap(old.locals, function.locals);
    std::swap(old.argument_lists, function.argument_lists);
    std::swap(old.phi_lists, function.phi_lists);
    IdVector<TempId, TempId> temps(old.temps.size());
    IdVector<LocalId, LocalId> locals(old.locals.size());
    const auto renumber = [&](Operand& value) {
        if (value.is_temp()) {
            TempId& temp = temps[value.temp()];
            value = temp = temp ? temp : function.temps.add(old.temps[value.temp()]);
        } else if (value.is_local()) {
            LocalId& local = locals[value.local()];
            value = local = local ? local : function.locals.add(std::move(old.locals[value.local()]));
        }
    };
    for (TempId& parameter : function.parameters) {
        parameter = temps[parameter] = function.temps.add(old.temps[parameter]);
    }
    for_each_quad(function, [&](Quad& quad) {
        quad = function.clone(quad, old);
        ir::for_each_use(function, quad, renumber);
        if (quad.defined()) {
            renumber(quad.result);
        }
    });
}

} // namespace quadc::opt
