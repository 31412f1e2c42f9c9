// Dominators and dominance frontiers (Dragon book, section 9.6), and SSA form, which is built from them. The steps
// shown are those of the textbook's algorithms. The final results come from the compiler's own algorithms, which are
// faster.
#include "graph/dominators.h"
#include "graph/frontiers.h"
#include "ir/drawing.h"
#include "lab/views/analyses.h"
#include "lab/views/rounds.h"
#include "lab/views/subgraph.h"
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

/// Block J is in the frontier of block B if B dominates a predecessor of J, but does not strictly dominate J.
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
    for_each_quad(subject, [&](BlockId block, const ir::Quad& quad) {
        if (quad.defined()) {
            assignments[quad.defined()].push_back(block);
        }
    });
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

/// As in the optimiser, the blocks are first arranged: they get new numbers, and each loop gets a preheader.
Page show_ssa_form(const Subject& subject) {
    ir::Function arranged = subject.function;
    const opt::Flow flow = opt::arrange(arranged);
    const Subject before(subject.module, subject.names, subject.id, arranged, subject.source, subject.allowance);
    Page page(before);
    show_phi_placement(before, flow.dominators(), page);

    ir::Function converted = arranged;
    opt::construct_ssa(converted, flow);
    const ir::FunctionPrinter printer(subject.module, subject.names, converted);
    page.data["ssa"] = printer.text();
    page.text += "\nSSA form, which keeps only the phis that something uses\n" + printer.text();
    page.drawing = ir::flow_graph_dot(printer, converted, subject.id);
    return page;
}

} // namespace quadc::lab::views
