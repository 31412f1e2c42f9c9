// A loop is finite if it walks through an array, or if an exit test that runs in every iteration must fail in the end:
// either it has a trip count, or it tests a value that shrinks to zero.
#include "opt/loops/analysis/termination.h"

#include "opt/loops/analysis/trip_count.h"

namespace quadc::opt {
namespace {

/// The values at which a phi of the header must arrive, if each iteration makes its magnitude smaller.
std::optional<Interval> limit_of_shrinking(const Quad& phi, const Quad& update) {
    const bool is_by_constant = update.arg1 == phi.result && update.arg2.is_int();
    const bool divides = is_by_constant && update.op == Op::Div && update.arg2.int_value() > 1;
    const bool shifts = is_by_constant && (update.arg2.int_value() & 31) != 0;
    const bool is_euclid_step = update.op == Op::Rem && update.arg2 == phi.result;
    if (divides || is_euclid_step || (shifts && update.op == Op::ShrLogical)) {
        return Interval{0, 0};
    }
    return shifts && update.op == Op::Shr ? std::optional(Interval{-1, 0}) : std::nullopt;
}

/// Whether the test is like that of `while (n > 0) n = n / 10`.
bool tests_shrinking_value(Evolution& evolution, const ExitTest& test) {
    Context& context = evolution.context;
    const Quad tested = context.definitions().of(test.tested);
    const Operand variable = tested.op == Op::Phi ? test.tested : tested.op == Op::Rem ? tested.arg2 : tested.arg1;
    const Quad phi = context.definitions().of(variable);
    if (phi.op != Op::Phi || phi.type != Type::I32 || context.definitions().block(variable) != evolution.loop.header) {
        return false;
    }
    const Operand next = input_from(context.function, phi, evolution.loop.latch);
    const auto limit = limit_of_shrinking(phi, context.definitions().of(next));
    return limit && (test.tested == variable || test.tested == next) &&
           !decide(*limit, test.relation, evolution.interval_of(Polynomial(test.bound))).value_or(true);
}

bool must_fail(Evolution& evolution, const ExitTest& test) {
    const auto count = TripCount::of(evolution, test);
    return count ? !count->is_on_pointer() && count->has_safe_bound() : tests_shrinking_value(evolution, test);
}

/// Whether a call or a division by zero may stop the program part of the way through the loop.
bool may_stop_program(Context& context, const Loop& loop) {
    bool follows_effect = false;
    for (const BlockId block : loop.blocks()) {
        for (const Quad& quad : context.function.blocks[block].quads) {
            if (quad.op == Op::Call) {
                // A function of the program may divide by zero or exhaust the stack.
                if (!context.callee_of(quad).is_external() || context.summary_of(quad).may_not_return) {
                    return true;
                }
                follows_effect = true;
            } else if (ir::is_pure(quad.op) && !is_speculable(quad)) {
                const bool traps_at_once_or_never = !follows_effect && is_invariant(context, loop, quad.arg2) &&
                                                    surely_runs(context, loop, block, loop.latch);
                if (!traps_at_once_or_never) {
                    return true;
                }
            }
        }
    }
    return false;
}

} // namespace

bool walks_through_array(Evolution& evolution) {
    const auto moves = [&](const Quad& quad) {
        if (!is_access(quad)) {
            return false;
        }
        const Place place = evolution.locate(quad);
        if (const InductionVariable* const pointer = evolution.induction_variable(place.base)) {
            return evolution.is_invariant(place.index) && pointer->step.is_constant() && !pointer->step.is_zero();
        }
        return evolution.is_invariant(place.base) && evolution.constant_step_of(place.index).value_or(0) != 0;
    };
    return any_quad_of_every_iteration(evolution.context, evolution.loop, moves);
}

bool is_finite(Context& context, const Loop& loop) {
    Evolution evolution(context, loop);
    for (const BlockId block : loop.blocks()) {
        const auto test = exit_test_of(context, loop, block);
        if (test && context.runs_every_iteration(loop, block) && must_fail(evolution, *test)) {
            return true;
        }
    }
    return walks_through_array(evolution);
}

BlockId first_unbounded_inner_loop(Context& context, const Loop& loop) {
    const Flow& flow = context.flow();
    for (const BlockId block : loop.blocks()) {
        if (block != loop.latch && flow.is_latch(block) && !is_finite(context, flow.loops()[flow.loop_of(block)])) {
            return block;
        }
    }
    return {};
}

bool runs_to_completion(Context& context, const Loop& loop) {
    return leaves_only_at_latch(context.function, loop) && !may_stop_program(context, loop) &&
           !first_unbounded_inner_loop(context, loop);
}

} // namespace quadc::opt
