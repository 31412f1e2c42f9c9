// Back edges and natural loops (Dragon book, section 9.6). The back edges' loops are found by the textbook's algorithm,
// and the nest of loops is the compiler's own.
#include "graph/loops.h"
#include "graph/dominators.h"
#include "ir/drawing.h"
#include "lab/views/analyses.h"
#include "support/lists.h"

#include <algorithm>
#include <set>

namespace quadc::lab::views {
namespace {

using ir::BlockId;

/// Algorithm 9.46: the header, and every block that reaches the edge's tail without passing through the header.
std::vector<BlockId> natural_loop(const Subject& subject, BlockId tail, BlockId header) {
    const auto predecessors = [&](BlockId block) {
        return block == header ? std::span<const BlockId>() : subject.flow.predecessors(block);
    };
    const std::vector<BlockId> starts{header, tail};
    std::vector<BlockId> found = graph::search_depth_first(subject.flow.size(), starts, predecessors).preorder;
    std::erase_if(found, [&](BlockId block) { return !subject.flow.is_reachable(block); });
    std::ranges::sort(found);
    return found;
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

} // namespace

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
        const std::vector<BlockId> inside =
            filtered(subject.blocks, [&](BlockId block) { return nest.contains(id, block); });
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

} // namespace quadc::lab::views
