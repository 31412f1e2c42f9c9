// Partial-redundancy elimination for loads. After `if (a[j] < a[i]) i = j`, each path has already loaded `a[i]` under
// another name. Where that is so on at least half the edges into a join, the load moves up onto the other edges. If
// that `if` ends a loop whose header loads `a[i]`, the load moves out of the loop, and a variable carries its value.
//
// The rewrite is legal when no store or call comes before the load in its block, or in the latch for a header, and the
// load's base and index are phis of the block or are computed before it. An earlier value is reused only if no store or
// call follows its load. Each new load is on an edge of its own, so it runs only where the old one did.
#include "opt/edit/blocks.h"
#include "opt/memory/recent_values.h"
#include "opt/passes.h"

#include <map>
#include <utility>

namespace quadc::opt {
namespace {

struct SplitLoad {
    BlockId block;
    std::vector<std::pair<Edge, Quad>> replacements{}; ///< for each edge, a copy or a load
    std::size_t at_hand = 0;                           ///< how many are copies
};

/// The load as it would be on an edge into its block, if its base and index are known there.
std::optional<Quad> load_on_edge(Context& context, Quad load, Edge edge) {
    load.arg1 = context.value_on_edge(load.arg1, edge);
    load.arg2 = context.value_on_edge(load.arg2, edge);
    return load.arg1.is_none() || load.arg2.is_none() ? std::nullopt : std::optional(load);
}

std::optional<SplitLoad> plan_at_join(Context& context, BlockId block, const Quad& load) {
    SplitLoad split{block};
    for (const BlockId predecessor : context.flow().predecessors(block)) {
        std::optional<Quad> earlier = load_on_edge(context, load, {predecessor, block});
        if (!earlier) {
            return std::nullopt;
        }
        if (const Operand value = recent_value(context, *earlier, predecessor); !value.is_none()) {
            set_copy(*earlier, value);
            ++split.at_hand;
        }
        split.replacements.emplace_back(Edge{predecessor, block}, *earlier);
    }
    return 2 * split.at_hand >= split.replacements.size() ? std::optional(split) : std::nullopt;
}

/// Every edge into the latch must have the value, because the latch may leave the loop instead of loading.
std::optional<SplitLoad> plan_at_header(Context& context, const Loop& loop, const Quad& load) {
    const std::optional<Quad> first = load_on_edge(context, load, {loop.preheader(), loop.header});
    const std::optional<Quad> next = load_on_edge(context, load, {loop.latch, loop.header});
    if (!first || !next || loop.latch == loop.header || context.flow().predecessors(loop.latch).size() < 2 ||
        std::ranges::any_of(context.function.blocks[loop.latch].quads, may_write)) {
        return std::nullopt;
    }
    std::optional<SplitLoad> split = plan_at_join(context, loop.latch, *next);
    if (!split || split->at_hand < split->replacements.size()) {
        return std::nullopt;
    }
    split->block = loop.header;
    split->replacements.emplace_back(Edge{loop.preheader(), loop.header}, *first);
    return split;
}

std::optional<SplitLoad> plan_split_load(Context& context, BlockId block, const Quad& load) {
    const Flow& flow = context.flow();
    return flow.is_header(block) ? plan_at_header(context, flow.loops()[flow.loop_of(block)], load)
                                 : plan_at_join(context, block, load);
}

/// Only the loads before the block's first write can move up.
std::optional<SplitLoad> find_split_load(Context& context, BlockId block) {
    int tries_left = 4;
    for (const Quad& quad : context.function.blocks[block].quads) {
        if (may_write(quad) || (quad.op == Op::Load && tries_left-- == 0)) {
            break;
        }
        if (auto split = quad.op == Op::Load ? plan_split_load(context, block, quad) : std::nullopt) {
            return split;
        }
    }
    return std::nullopt;
}

} // namespace

Change split_loads(Context& context) {
    Function& function = context.function;
    const Flow& flow = context.flow();
    std::vector<SplitLoad> splits;
    for (const BlockId block : function.blocks.ids()) {
        const bool is_join = flow.is_reducible() && flow.predecessors(block).size() > 1;
        if (auto split = is_join ? find_split_load(context, block) : std::nullopt) {
            splits.push_back(std::move(*split));
        }
    }
    std::map<std::pair<BlockId, BlockId>, BlockId> edge_blocks; // a latch and its header may use the same edge
    for (SplitLoad& split : splits) {
        const Quad first = split.replacements.front().second;
        context.program.remark(first.position, "kept this load only on the paths that do not have its value");
        const TempId value = function.add_temp(ir::result_type(first));
        set_copy(*std::ranges::find(function.blocks[split.block].quads, first.defined(), &Quad::defined), value);
        for (auto& [edge, quad] : split.replacements) {
            BlockId& place = edge_blocks[{edge.from, edge.to}];
            place = place ? place : split_edge(function, edge);
            quad.result = value;
            insert_before_terminator(function.blocks[place], {&quad, 1});
        }
        function.is_ssa = false;
    }
    return change_if(!splits.empty(), Change::Flow);
}

} // namespace quadc::opt
