// Final-value replacement. If each value that a loop carries from one iteration to the next has a closed form, then
// only the last iteration matters. The pass starts the loop there, and removes the back edge. There are closed forms
// for induction variables, for sums of them, and for repeated halving and doubling.
//
// The rewrite is legal when the loop has no side effects, its latch is its only exit, its inner loops are proved to be
// finite, and the tested value cannot wrap past the bound. If only an extreme bound could make it wrap, a copy of the
// loop is kept for such bounds.
#include "opt/loops/analysis/termination.h"
#include "opt/loops/analysis/trip_count.h"
#include "opt/loops/edit/copies.h"
#include "opt/loops/edit/plans.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

/// A phi that grows by `step` in the first iteration, and by `growth` more in each later one; or else one that is
/// shifted by `bits` each time, with a Div for a shift that rounds toward zero.
struct Recurrence {
    Quad phi;
    Operand start;
    Operand next;
    Polynomial step{};
    Polynomial growth{};
    Op shift = Op::Shl;
    int bits = 0;
};

std::optional<Recurrence> as_sum(Evolution& evolution, Recurrence recurrence) {
    const Polynomial step = evolution.expand(recurrence.next) - Polynomial(recurrence.phi.result);
    const auto growth = evolution.step_of(step);
    if (!growth || (!growth->is_zero() && !evolution.context.costs.has_bit_operations)) {
        return std::nullopt;
    }
    recurrence.step = evolution.first_value(step);
    recurrence.growth = *growth;
    return recurrence;
}

std::optional<Recurrence> as_shift(Context& context, Recurrence recurrence) {
    const Quad update = context.definitions().of(recurrence.next);
    if (update.arg1 != recurrence.phi.result || !update.arg2.is_int() || !context.costs.has_bit_operations) {
        return std::nullopt;
    }
    recurrence.shift = update.op == Op::Mul ? Op::Shl : update.op;
    if (update.op == Op::Mul || update.op == Op::Div) {
        recurrence.bits = exact_log2(update.arg2.int_value());
    } else if (update.op == Op::Shl || update.op == Op::Shr || update.op == Op::ShrLogical) {
        recurrence.bits = update.arg2.int_value() & 31;
    }
    return recurrence.bits > 0 ? std::optional(recurrence) : std::nullopt;
}

/// start + n * step + n (n - 1) / 2 * growth, halving whichever of n and n - 1 is even.
Operand sum_after(Builder& builder, const Recurrence& sum, Operand n) {
    Operand total = builder.add(sum.start, builder.multiply(n, sum.step.build(builder)));
    if (!sum.growth.is_zero()) {
        const Operand odd = builder.make(Op::Or, builder.add(n, constant(-1)), constant(1));
        const Operand pairs = builder.multiply(builder.shift(Op::ShrLogical, n, 1), odd);
        total = builder.add(total, builder.multiply(pairs, sum.growth.build(builder)));
    }
    return total;
}

/// The value after `back_edges + extra` shifts. A shift takes its count modulo 32, so longer ones need a mask.
Operand shifted_after(Builder& builder, const Recurrence& shifted, Operand back_edges, int extra) {
    const Operand count = builder.multiply(builder.add(back_edges, constant(extra)), constant(shifted.bits));
    const Operand is_short = builder.compare(Relation::Below, back_edges, constant(31 / shifted.bits + 1 - extra));
    if (shifted.shift == Op::Shr) {
        return builder.make(Op::Shr, shifted.start, builder.make(Op::Or, count, builder.add(is_short, constant(-1))));
    }
    Operand value = shifted.start;
    if (shifted.shift == Op::Div) {
        const Operand low_bits = builder.add(builder.make(Op::Shl, constant(1), count), constant(-1));
        value = builder.add(value, builder.make(Op::And, builder.shift(Op::Shr, value, 31), low_bits));
    }
    value = builder.make(shifted.shift == Op::Div ? Op::Shr : shifted.shift, value, count);
    return builder.make(Op::And, value, builder.make(Op::Neg, is_short));
}

std::optional<std::vector<Recurrence>> solve_phis(Evolution& evolution) {
    const Function& function = evolution.context.function;
    const Loop& loop = evolution.loop;
    std::vector<Recurrence> recurrences;
    for (const Quad& phi : phis(function.blocks[loop.header])) {
        if (phi.type != Type::I32) {
            return std::nullopt;
        }
        const Recurrence unsolved{phi, input_from(function, phi, loop.preheader()),
                                  input_from(function, phi, loop.latch)};
        auto solved = as_sum(evolution, unsolved);
        solved = solved ? solved : as_shift(evolution.context, unsolved);
        if (!solved) {
            return std::nullopt;
        }
        recurrences.push_back(*solved);
    }
    return recurrences;
}

/// What to do to one loop, found before any loop is changed.
struct FinalValues {
    std::optional<Quad> guard{};        ///< if the formulas are right only where this holds
    std::vector<Operand> last_values{}; ///< of the phis, in the last iteration
    std::vector<std::pair<TempId, Operand>> exit_values{};
};

std::optional<FinalValues> find_final_values(Context& context, const Loop& loop) {
    Function& function = context.function;
    if (!leaves_only_at_latch(function, loop) ||
        any_quad(function, loop, [&](const Quad& quad) { return context.has_side_effects(quad); })) {
        return std::nullopt;
    }
    Evolution evolution(context, loop);
    auto count = TripCount::of(evolution);
    if (!count) {
        return std::nullopt;
    }
    const auto recurrences = solve_phis(evolution);
    if (!recurrences || first_unbounded_inner_loop(context, loop)) {
        return std::nullopt;
    }
    FinalValues plan{count->never_wraps() ? std::nullopt : count->assume_safe_bound()};
    if (!count->can_build_back_edge_count() || (plan.guard && !context.program.may_grow(size_of(function, loop)))) {
        context.program.missed(position_of(function, loop),
                               "loop not replaced by a formula: its induction variable might overflow");
        return std::nullopt;
    }
    Builder builder(function, position_of(function, loop));
    const Operand back_edges = count->build_back_edge_count(builder);
    for (const Recurrence& recurrence : *recurrences) {
        const bool is_shift = recurrence.bits > 0;
        plan.last_values.push_back(is_shift ? shifted_after(builder, recurrence, back_edges, 0)
                                            : sum_after(builder, recurrence, back_edges));
        // Running the last iteration would give these too, but less directly.
        if (is_shift) {
            plan.exit_values.emplace_back(recurrence.next.temp(), shifted_after(builder, recurrence, back_edges, 1));
        } else if (recurrence.growth.is_zero() && !recurrence.step.is_zero() &&
                   !evolution.induction_variable(recurrence.next)) {
            const Operand trips = builder.add(back_edges, constant(1));
            plan.exit_values.emplace_back(recurrence.next.temp(), sum_after(builder, recurrence, trips));
        }
    }
    builder.place_at_end(loop.preheader());
    context.program.remark(position_of(function, loop), "loop replaced by a formula for its last iteration");
    return plan;
}

void start_at_last_iteration(Function& function, const Loop& loop, const FinalValues& plan) {
    const BlockId preheader = plan.guard ? add_version(function, loop, {&*plan.guard, 1}).preheader : loop.preheader();
    for (std::size_t index = 0; index < plan.last_values.size(); ++index) {
        input_from(function, function.blocks[loop.header].quads[index], preheader) = plan.last_values[index];
    }
    Builder builder(function, position_of(function, loop));
    for (const auto& [temp, value] : plan.exit_values) {
        builder.assign(temp, value);
    }
    builder.place_at_end(loop.latch);
    set_jump(function.blocks[loop.latch], latch_exit(function, loop));
}

} // namespace

Change replace_final_values(Context& context) {
    return plan_then_edit(context, InNest::Both, find_final_values, start_at_last_iteration);
}

} // namespace quadc::opt
