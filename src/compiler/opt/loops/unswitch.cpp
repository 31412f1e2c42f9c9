// Loop unswitching: a branch that goes the same way in every iteration is made once, before the loop, and chooses
// between two copies of the loop that no longer have it. One run takes one condition out of each nest.
//
// The rewrite is legal when both operands of the branch are invariant and the loop calls no timer. A comparison cannot
// trap, so the loop need not reach it. The opposite test is decided too, except for floats, where NaN fails both.
#include "opt/loops/analysis/nest.h"
#include "opt/loops/edit/copies.h"
#include "opt/loops/edit/plans.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

bool guards_inner_loop(Context& context, const Loop& loop, BlockId block) {
    const auto is_preheader = [&](BlockId target) {
        return target < loop.latch && loop.contains(target) && context.flow().is_header(BlockId(target.index() + 1));
    };
    return context.runs_every_iteration(loop, block) &&
           std::ranges::any_of(context.function.blocks[block].successors(), is_preheader);
}

/// On a target with a cache, the passes that reorder loops need the inner loops of a nest to run in every iteration.
BlockId find_invariant_guard(Context& context, const Loop& loop) {
    if (!context.costs.memory.has_cache() || loop.is_innermost() || !Nest::can_describe(context, loop)) {
        return {};
    }
    for (const BlockId block : loop.blocks()) {
        const Quad& branch = context.function.blocks[block].terminator();
        if (branch.op == Op::Branch && has_invariant_arguments(context, loop, branch) &&
            guards_inner_loop(context, loop, block)) {
            return block;
        }
    }
    return {};
}

/// The block whose invariant branch runs most often, if that is a noticeable share of the loop's work.
BlockId best_invariant_branch(Context& context, const Loop& loop) {
    constexpr double least_share = 0.025;
    BlockId best;
    for (const BlockId block : loop.blocks()) {
        const Quad& branch = context.function.blocks[block].terminator();
        if (branch.op == Op::Branch && has_invariant_arguments(context, loop, branch) &&
            (!best || context.frequencies()[block] > context.frequencies()[best])) {
            best = block;
        }
    }
    // The guard of an inner loop costs little, but while it stands nothing can be moved out of both loops.
    if (best && loop.height == 2 && size_of(context.function, loop) <= 48 && guards_inner_loop(context, loop, best)) {
        return best;
    }
    const bool pays = best && runs_per_iteration(context, loop, best) * context.costs.branch >=
                                  least_share * iteration_cost(context, loop);
    return pays ? best : find_invariant_guard(context, loop);
}

/// Turns the block's branch into a jump, if it tests the same as `test`, whose outcome is given.
void decide_like(Block& block, const Quad& test, bool holds) {
    const Quad& branch = block.terminator();
    if (branch.op != Op::Branch || branch.arg1 != test.arg1 || branch.arg2 != test.arg2) {
        return;
    }
    if (branch.relation == test.relation) {
        set_jump(block, block.targets[holds ? 0 : 1]);
    } else if (branch.relation == ir::negated(test.relation) && test.type != Type::F32) {
        set_jump(block, block.targets[holds ? 1 : 0]);
    }
}

/// The test that is to move out of the loop.
std::optional<Quad> plan_unswitching(Context& context, const Loop& loop) {
    constexpr int max_size = 160;
    const BlockId block = best_invariant_branch(context, loop);
    if (!block || uses_timers(context, loop)) {
        return std::nullopt;
    }
    const Quad& test = context.function.blocks[block].terminator();
    const int size = size_of(context.function, loop);
    if (size > max_size || !context.program.may_grow(size)) {
        context.program.missed(test.position, "invariant test stays in the loop: no room to copy {} quadruples", size);
        return std::nullopt;
    }
    context.program.remark(test.position, "invariant test moved out of the loop, which now has two versions");
    return test;
}

void unswitch_on(Function& function, const Loop& loop, const Quad& test) {
    const BlockCopies copy = add_version(function, loop, {&test, 1}).fallback;
    for (const BlockId block : loop.blocks()) {
        decide_like(function.blocks[block], test, true);
        decide_like(function.blocks[copy[block]], test, false);
    }
}

} // namespace

Change unswitch_loops(Context& context) {
    return plan_then_edit(context, InNest::Outer, plan_unswitching, unswitch_on);
}

} // namespace quadc::opt
