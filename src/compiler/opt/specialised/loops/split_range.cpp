// Index-set splitting. A test of the induction variable against an invariant, such as `if (j < i)`, goes one way up to
// some iteration and the other way from then on. The loop becomes two loops, one for each part, and neither has the
// test.
//
// The rewrite is legal when the loop calls no timer and the variable is monotonic: its step is 1 or -1, its first value
// passes the loop's exit test, and it cannot wrap past the loop's bound.
#include "opt/loops/edit/plans.h"
#include "opt/loops/edit/prefix.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

/// The branch of a block goes to one target until the induction variable has passed the limit.
struct SplitPoint {
    BlockId block;
    Operand limit;
    bool is_inclusive;
    std::size_t early_target; ///< 0 or 1
};

std::optional<SplitPoint> split_point_of(Evolution& evolution, const TripCount& count, BlockId block) {
    const Quad& branch = evolution.context.function.blocks[block].terminator();
    if (branch.op != Op::Branch || branch.type != Type::I32 || branch.relation < Relation::Less ||
        ir::is_unsigned(branch.relation)) {
        return std::nullopt;
    }
    const bool is_swapped = evolution.is_invariant(branch.arg1);
    const Operand limit = is_swapped ? branch.arg1 : branch.arg2;
    const Operand varying = is_swapped ? branch.arg2 : branch.arg1;
    // Only the value that the loop's own test has let through is sure not to wrap.
    if (!evolution.is_invariant(limit) || evolution.expand(varying) + count.step != evolution.expand(count.tested)) {
        return std::nullopt;
    }
    const Relation relation = is_swapped ? ir::swapped(branch.relation) : branch.relation;
    const bool holds_early = (relation == Relation::Less || relation == Relation::LessOrEqual) == (count.step > 0);
    const Relation early = holds_early ? relation : ir::negated(relation);
    return SplitPoint{block, limit, early == Relation::LessOrEqual || early == Relation::GreaterOrEqual,
                      holds_early ? 0U : 1U};
}

std::optional<SplitPoint> best_split_point(Evolution& evolution, const TripCount& count) {
    constexpr double least_share = 0.04;
    Context& context = evolution.context;
    std::optional<SplitPoint> best;
    for (const BlockId block : evolution.loop.blocks()) {
        if (block != evolution.loop.latch &&
            (!best || context.frequencies()[block] > context.frequencies()[best->block])) {
            const auto point = split_point_of(evolution, count, block);
            best = point ? point : best;
        }
    }
    if (!best) {
        return std::nullopt;
    }
    const double saved = runs_per_iteration(context, evolution.loop, best->block) *
                         (context.costs.branch + context.costs.ordered_branch);
    return saved >= least_share * iteration_cost(context, evolution.loop) ? best : std::nullopt;
}

/// The first loop stops at the split point, or where the whole loop would, whichever comes first.
Prefix up_to(const SplitPoint& point, const TripCount& count) {
    Function& function = count.evolution().context.function;
    const Offset position = function.blocks[point.block].terminator().position;
    Prefix prefix{count.evolution().loop, count.tested, count.step > 0 ? Relation::Less : Relation::Greater};
    Builder builder(function, position);
    const Operand whole_end = builder.add(count.bound, constant(count.is_inclusive() ? count.step : 0));
    const Operand early_end = builder.add(point.limit, constant(point.is_inclusive ? count.step : 0));
    const Operand splits = builder.compare(prefix.relation, point.limit, whole_end);
    prefix.end = builder.make({Op::Select, Type::I32, splits, function.argument_lists.add({early_end, whole_end})});
    prefix.guards = {make_guard(count.build_origin(builder), prefix.relation, prefix.end, position)};
    builder.place_at_end(prefix.loop.preheader());
    return prefix;
}

std::optional<std::pair<SplitPoint, Prefix>> plan_split(Context& context, const Loop& loop) {
    constexpr int max_size = 120;
    if (loop.header == loop.latch || size_of(context.function, loop) > max_size || uses_timers(context, loop)) {
        return std::nullopt;
    }
    Evolution evolution(context, loop);
    const auto count = TripCount::of(evolution);
    if (!count || count->stride() != 1 || count->relation == Relation::NotEqual) {
        return std::nullopt;
    }
    const auto point = best_split_point(evolution, *count);
    if (!point) {
        return std::nullopt;
    }
    const Offset position = context.function.blocks[point->block].terminator().position;
    if (!count->origin_passes_test() || !count->never_wraps()) {
        context.program.missed(position, "loop not split at this test: its induction variable might overflow");
        return std::nullopt;
    }
    if (!context.program.may_grow(size_of(context.function, loop))) {
        return std::nullopt;
    }
    context.program.remark(position, "loop split in two where this test changes its outcome");
    return std::pair(*point, up_to(*point, *count));
}

void split_as_planned(Function& function, const Loop& loop, const std::pair<SplitPoint, Prefix>& plan) {
    const auto& [point, prefix] = plan;
    const BlockCopies early = copy_blocks(function, loop.blocks());
    connect_prefix(function, prefix, {early[loop.latch], early[loop.header]});
    Block& in_early = function.blocks[early[point.block]];
    Block& in_late = function.blocks[point.block];
    set_jump(in_early, in_early.targets[point.early_target]);
    set_jump(in_late, in_late.targets[1 - point.early_target]);
}

} // namespace

Change split_ranges(Context& context) {
    return plan_then_edit(context, InNest::Inner, plan_split, split_as_planned);
}

} // namespace quadc::opt
