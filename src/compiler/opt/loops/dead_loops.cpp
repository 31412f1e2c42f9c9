// Loop deletion: a loop whose work nothing uses is skipped.
//
// The rewrite is legal when the loop has no store and no call with side effects, no value that it computes is used
// after it, all its exits lead to the same place with the same values, and it and its inner loops are proved to be
// finite (termination.h). If only an extreme bound could make it endless, as in `i <= n`, the loop is kept for such
// bounds and skipped for all others.
#include "opt/edit/blocks.h"
#include "opt/loops/analysis/termination.h"
#include "opt/loops/analysis/trip_count.h"
#include "opt/loops/edit/plans.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

/// Whether both blocks only jump to the same place, and bring its phis the same values.
bool are_equivalent_exits(const Function& function, BlockId first, BlockId second) {
    const Block& one = function.blocks[first];
    const Block& other = function.blocks[second];
    const auto only_jumps = [](const Block& block) { return block.quads.front().op == Op::Jump; };
    const auto has_same_inputs = [&](const Quad& phi) {
        return input_from(function, phi, first) == input_from(function, phi, second);
    };
    return first == second || (only_jumps(one) && only_jumps(other) && one.targets == other.targets &&
                               std::ranges::all_of(phis(function.blocks[one.targets[0]]), has_same_inputs));
}

struct DeadLoop {
    Edge exit;
    std::optional<Quad> guard{}; ///< if the loop ends only where this holds
};

std::optional<DeadLoop> as_dead_loop(Context& context, const Loop& loop) {
    const Function& function = context.function;
    const auto is_needed = [&](const Quad& quad) {
        return context.has_side_effects(quad) ||
               (quad.defined() && context.usage()[quad.defined()].last_block > loop.latch);
    };
    if (any_quad(function, loop, is_needed)) {
        return std::nullopt;
    }
    const std::vector<Edge> exits = exits_of(function, loop);
    const auto is_like_first = [&](Edge exit) { return are_equivalent_exits(function, exits.front().to, exit.to); };
    if (exits.empty() || !std::ranges::all_of(exits, is_like_first)) {
        return std::nullopt;
    }
    if (!first_unbounded_inner_loop(context, loop)) {
        if (is_finite(context, loop)) {
            context.program.remark(position_of(function, loop), "loop removed: nothing uses its results");
            return DeadLoop{exits.front()};
        }
        Evolution evolution(context, loop);
        auto count = TripCount::of(evolution);
        if (const auto guard = count ? count->assume_safe_bound() : std::nullopt) {
            context.program.remark(position_of(function, loop),
                                   "loop skipped whenever it is finite: nothing uses its results");
            return DeadLoop{exits.front(), guard};
        }
    }
    context.program.missed(position_of(function, loop), "loop with unused work stays: it might never end");
    return std::nullopt;
}

void skip_dead_loop(Function& function, const Loop& loop, const DeadLoop& dead) {
    copy_inputs(function, dead.exit, loop.preheader());
    Block& preheader = function.blocks[loop.preheader()];
    if (dead.guard) {
        preheader.terminator() = *dead.guard;
        preheader.targets = {dead.exit.to, loop.header};
    } else {
        set_jump(preheader, dead.exit.to);
    }
}

} // namespace

Change remove_dead_loops(Context& context) {
    return plan_then_edit(context, InNest::Outer, as_dead_loop, skip_dead_loop);
}

} // namespace quadc::opt
