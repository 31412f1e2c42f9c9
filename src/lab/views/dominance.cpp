// Dominators, dominance frontiers and natural loops (Dragon book, section 9.6), and SSA form, which is built on them.
// The working follows the textbook's algorithms. The results are those of the compiler's own, quicker ones.
#include "graph/frontiers.h"
#include "graph/loops.h"
#include "ir/drawing.h"
#include "lab/views/analyses.h"
#include "lab/views/rounds.h"
#include "opt/edit/arrange.h"
#include "opt/edit/ssa.h"
#include "support/lists.h"

#include <algorithm>
#include <map>
#include <set>

namespace quadc::lab::views {
namespace {

using ir::BlockId;
using Blocks = std::vector<BlockId>;

Blocks in_order(Blocks blocks) {
    std::ranges::sort(blocks);
    return blocks;
}

/// A block's frontier has each block that it does not strictly dominate, though it dominates a predecessor of it.
IdVector<BlockId, Blocks> find_frontiers(const Subject& subject, const graph::Dominators& dominators) {
    IdVector<BlockId, Blocks> frontiers(subject.flow.size());
    for (const BlockId join : subject.blocks) {
        for (BlockId block : subject.flow.predecessors(join)) {
            for (; dominators.is_reachable(block) && block != dominators.immediate(join);
                 block = dominators.immediate(block)) {
                if (frontiers[block].empty() || frontiers[block].back() != join) {
                    subject.allowance.spend(1);
                    frontiers[block].push_back(join);
                }
            }
        }
    }
    return frontiers;
}

/// Algorithm 9.46: the header, and all that reaches the edge's tail without passing through the header.
Blocks natural_loop(const Subject& subject, BlockId tail, BlockId header) {
    const auto predecessors = [&](BlockId block) {
        return block == header ? std::span<const BlockId>() : subject.flow.predecessors(block);
    };
    const Blocks found = graph::search_depth_first(subject.flow.size(), Blocks{header, tail}, predecessors).preorder;
    return in_order(filtered(found, [&](BlockId block) { return subject.flow.is_reachable(block); }));
}

void show_back_edges(const Subject& subject, const graph::Dominators& dominators, Page& page) {
    Json rows = Json::array();
    for (const BlockId tail : subject.blocks) {
        const std::span<const BlockId> successors = subject.flow.successors(tail);
        for (const BlockId header : std::set(successors.begin(), successors.end())) {
            if (dominators.dominates(header, tail)) {
                rows.push_back({{"from", ir::label_of(tail)},
                                {"to", ir::label_of(header)},
                                {"natural_loop", subject.labels(natural_loop(subject, tail, header))}});
            }
        }
    }
    page.add_table("back_edges", "Back edges, each of which goes to a dominator of its source", std::move(rows));
}

/// The iterated dominance frontier of the blocks, as it stands after each round.
Json frontier_by_rounds(const Subject& subject, const IdVector<BlockId, Blocks>& frontiers, Blocks newest) {
    Json rounds = Json::array();
    std::set<BlockId> found;
    while (!newest.empty()) {
        Blocks added;
        for (const BlockId block : newest) {
            for (const BlockId join : frontiers[block]) {
                if (found.insert(join).second) {
                    added.push_back(join);
                }
            }
        }
        if (!added.empty()) {
            rounds.push_back(subject.labels(Blocks(found.begin(), found.end())));
        }
        newest = std::move(added);
    }
    return rounds;
}

/// Only a variable with several assignments can need a phi. A parameter has its first at the entry.
void show_phi_placement(const Subject& subject, const graph::Dominators& dominators, Page& page) {
    std::map<ir::TempId, Blocks> assignments;
    for (const ir::TempId parameter : subject.function.parameters) {
        assignments[parameter].push_back(ir::entry_block);
    }
    for (const BlockId block : subject.blocks) {
        for (const ir::Quad& quad : subject.function.blocks[block].quads) {
            if (quad.defined()) {
                assignments[quad.defined()].push_back(block);
            }
        }
    }
    const IdVector<BlockId, Blocks> frontiers = find_frontiers(subject, dominators);
    graph::DominanceFrontiers iterated(subject.flow, dominators);
    Json rows = Json::array();
    for (auto& [variable, blocks] : assignments) {
        if (blocks.size() < 2 && !subject.function.temps[variable].name) {
            continue;
        }
        blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
        std::int64_t budget = INT64_MAX;
        const Blocks joins = iterated.iterated(
            blocks, [](BlockId) { return true; }, budget);
        rows.push_back({{"variable", subject.printer.operand_text(variable)},
                        {"assigned_in", subject.labels(blocks)},
                        {"iterated_frontier", subject.labels(in_order(joins))},
                        {"by_rounds", frontier_by_rounds(subject, frontiers, blocks)}});
    }
    page.add_table("variables", "Where each variable may need a phi", std::move(rows));
}

} // namespace

Page show_dominators(const Subject& subject) {
    // Algorithm 9.38. OUT is the set of a block's dominators.
    using Problem = graph::DataFlowProblem;
    Problem problem(Problem::Direction::Forward, Problem::Meet::Intersection, subject.flow.size(), subject.flow.size());
    std::vector<std::string> universe;
    for (const BlockId block : subject.flow.blocks()) {
        problem.gen[block].set(block.index());
        universe.push_back(ir::label_of(block));
    }
    Page page(subject);
    solve_by_rounds(subject, problem, universe, page);

    const graph::Dominators dominators(subject.flow);
    const IdVector<BlockId, Blocks> frontiers = find_frontiers(subject, dominators);
    Subgraph tree(std::to_string(subject.id.index()), subject.printer.heading());
    Json rows = Json::array();
    for (const BlockId block : subject.blocks) {
        const BlockId parent = dominators.immediate(block);
        const Blocks above =
            filtered(subject.blocks, [&](BlockId other) { return dominators.dominates(other, block); });
        rows.push_back({{"block", ir::label_of(block)},
                        {"immediate_dominator", parent ? Json(ir::label_of(parent)) : Json()},
                        {"frontier", subject.labels(frontiers[block])},
                        {"dominators", subject.labels(above)}});
        tree.add_node(block.index(),
                      fmt::format("{}\nfrontier {}\n", ir::label_of(block), cell_text(rows.back()["frontier"])));
        if (parent) {
            tree.add_edge(parent.index(), block.index());
        }
    }
    page.add_table("blocks", "The dominator tree, and the dominance frontiers", std::move(rows));
    page.drawing = tree.text();
    return page;
}

Page show_loops(const Subject& subject) {
    const graph::Dominators dominators(subject.flow);
    const graph::LoopNest nest(subject.flow, dominators);
    Page page(subject);
    page.data["depth_first_order"] = subject.labels(subject.flow.reverse_postorder());
    page.text += fmt::format("\nDepth-first order: {}\n", cell_text(page.data["depth_first_order"]));
    show_back_edges(subject, dominators, page);

    Json rows = Json::array();
    for (const graph::LoopId id : nest.loops().ids()) {
        const graph::Loop& loop = nest.loops()[id];
        if (id == graph::whole_function) {
            continue;
        }
        const bool is_outermost = loop.parent == graph::whole_function;
        const Blocks inside = filtered(subject.blocks, [&](BlockId block) { return nest.contains(id, block); });
        rows.push_back({{"header", ir::label_of(loop.header)},
                        {"depth", loop.depth},
                        {"inside", is_outermost ? Json() : Json(ir::label_of(nest.loops()[loop.parent].header))},
                        {"blocks", subject.labels(inside)}});
    }
    page.add_table("loops", "Loops, where those with the same header are one", std::move(rows));
    page.data["reducible"] = nest.is_structured();
    page.text += nest.is_structured() ? "\nThe flow graph is reducible.\n"
                                      : "\nThe flow graph is not reducible: it has a cycle with more than one entry.\n";
    page.drawing = ir::flow_graph_dot(subject.printer, subject.function, subject.id, [&](BlockId block) {
        if (!subject.flow.is_reachable(block) || nest.loop_of(block) == graph::whole_function) {
            return std::string();
        }
        const graph::Loop& loop = nest.loops()[nest.loop_of(block)];
        return fmt::format("in the loop of {}, at depth {}\n", ir::label_of(loop.header), loop.depth);
    });
    return page;
}

/// As in the optimiser, the blocks are first arranged: they get new numbers, and each loop gets a preheader.
Page show_ssa_form(const Subject& subject) {
    ir::Function arranged = subject.function;
    const opt::Flow flow = opt::arrange(arranged);
    const graph::Dominators dominators(flow.graph());
    const Subject before(subject.module, subject.names, subject.id, arranged, subject.source, subject.allowance);
    Page page(before);
    show_phi_placement(before, dominators, page);

    ir::Function converted = arranged;
    opt::construct_ssa(converted, flow, dominators);
    const ir::FunctionPrinter printer(subject.module, subject.names, converted);
    page.data["ssa"] = printer.text();
    page.text += "\nSSA form, which keeps only the phis that something uses\n" + printer.text();
    page.drawing = ir::flow_graph_dot(printer, converted, subject.id);
    return page;
}

} // namespace quadc::lab::views
