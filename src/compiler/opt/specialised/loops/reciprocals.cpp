// Division by a loop invariant. A long loop that divides by the same variable many times computes its reciprocal first,
// and then multiplies, just as the compiler does for a constant (Granlund and Montgomery, 1994, section 5).
//
// The rewrite is legal when the loop calls no timer and the divisor is at least 2, which is tested at run time. A copy
// of the original loop remains for other divisors, and for runs too short to repay the reciprocal.
#include "opt/costs/constant_division.h"
#include "opt/loops/analysis/trip_count.h"
#include "opt/loops/edit/copies.h"
#include "opt/loops/edit/plans.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

struct Reciprocal {
    TempId multiplier;
    TempId shift;
};

struct InvariantDivision {
    Operand divisor;
    std::vector<Quad> guards;
};

bool divides_by(const Quad& quad, Operand divisor) {
    return (quad.op == Op::Div || quad.op == Op::Rem) && quad.type == Type::I32 && quad.arg2 == divisor;
}

/// The invariant divisor that has most to gain, and that gain in one iteration.
std::pair<Operand, double> best_divisor(Context& context, const Loop& loop) {
    std::vector<std::pair<Operand, double>> gains{{Operand(), 0}};
    for (const BlockId block : loop.blocks()) {
        for (const Quad& quad : context.function.blocks[block].quads) {
            if (quad.arg2.is_temp() && divides_by(quad, quad.arg2) && is_invariant(context, loop, quad.arg2)) {
                const auto found = std::ranges::find(gains, quad.arg2, &std::pair<Operand, double>::first);
                auto& gain = found != gains.end() ? *found : gains.emplace_back(quad.arg2, 0);
                gain.second += reciprocal_saving(quad, context.costs) * runs_per_iteration(context, loop, block);
            }
        }
    }
    return std::ranges::max(gains, {}, &std::pair<Operand, double>::second);
}

std::optional<InvariantDivision> plan_reciprocal(Context& context, const Loop& loop) {
    constexpr int max_size = 240;
    constexpr double setup_cost = 350;
    Function& function = context.function;
    if (!context.costs.has_bit_operations || size_of(function, loop) > max_size || uses_timers(context, loop)) {
        return std::nullopt;
    }
    const auto [divisor, gain] = best_divisor(context, loop);
    if (gain < 2 || gain < 0.03 * iteration_cost(context, loop)) {
        return std::nullopt;
    }
    Evolution evolution(context, loop);
    const auto count = TripCount::of(evolution);
    const Offset position = position_of(function, loop);
    const auto least_trips = std::max<std::int64_t>(static_cast<std::int64_t>(2 * setup_cost / gain), 8);
    if (!count || count->max_trips() < least_trips || !context.program.may_grow(size_of(function, loop))) {
        context.program.missed(position,
                               "division by an invariant stays: the loop may be too short to repay a reciprocal");
        return std::nullopt;
    }
    Builder builder(function, position);
    const Operand span = count->build_span(builder);
    builder.place_at_end(loop.preheader());
    context.program.remark(position, "division by an invariant replaced by multiplication with its reciprocal");
    const Quad is_long = make_guard(span, Relation::GreaterOrEqual, constant(least_trips * count->stride()), position);
    return InvariantDivision{divisor, {is_long, make_guard(divisor, Relation::Greater, constant(1), position)}};
}

/// Makes the block repeat while `left relation right`, and then go on to `next`.
void repeat_while(Function& function, BlockId block, const Quad& test, BlockId next) {
    function.blocks[block].terminator() = test;
    function.blocks[block].targets = {block, next};
}

/// With 2^shift the greatest power of two below d, the multiplier is 2^(32 + shift) / d + 1, found by long division.
Reciprocal compute_reciprocal(Function& function, Edge entry, Operand divisor, Offset position) {
    const BlockId search = split_edge(function, entry);
    const BlockId between = split_edge(function, {search, entry.to});
    const BlockId divide = split_edge(function, {between, entry.to});
    const BlockId done = split_edge(function, {divide, entry.to});
    const Reciprocal reciprocal{function.add_temp(Type::I32), function.add_temp(Type::I32)};
    const TempId rest = function.add_temp(Type::I32);
    Builder builder(function, position);
    builder.assign(reciprocal.shift, constant(-1));
    builder.assign(rest, builder.add(divisor, constant(-1)));
    builder.place_at_end(entry.from);

    builder.assign(reciprocal.shift, builder.add(reciprocal.shift, constant(1)));
    builder.assign(rest, builder.shift(Op::ShrLogical, rest, 1));
    builder.place_at_end(search);
    repeat_while(function, search, make_guard(rest, Relation::NotEqual, constant(0), position), between);

    // The quotient's first bit is 1, so the division is done when that bit has become the sign.
    builder.assign(rest, builder.make(Op::Shl, constant(1), reciprocal.shift));
    builder.assign(reciprocal.multiplier, constant(0));
    builder.place_at_end(between);
    const Operand doubled = builder.add(rest, rest);
    const Operand bit = builder.compare(Relation::AboveOrEqual, doubled, divisor);
    builder.assign(rest, builder.subtract(doubled, builder.make(Op::And, divisor, builder.make(Op::Neg, bit))));
    builder.assign(reciprocal.multiplier, builder.add(builder.add(reciprocal.multiplier, reciprocal.multiplier), bit));
    builder.place_at_end(divide);
    repeat_while(function, divide, make_guard(reciprocal.multiplier, Relation::GreaterOrEqual, constant(0), position),
                 done);

    builder.assign(reciprocal.multiplier, builder.add(reciprocal.multiplier, constant(1)));
    builder.place_at_end(done);
    return reciprocal;
}

void multiply_instead(Function& function, BlockId block, Operand divisor, Reciprocal reciprocal) {
    for (std::size_t index = function.blocks[block].quads.size(); index-- > 0;) {
        const Quad division = function.blocks[block].quads[index];
        if (!divides_by(division, divisor)) {
            continue;
        }
        Builder builder(function, division.position);
        builder.assign(division.defined(),
                       divide_by_reciprocal(builder, division, reciprocal.multiplier, reciprocal.shift));
        const BlockId rest = split_block(function, block, index + 1);
        function.blocks[block].quads.erase(function.blocks[block].quads.end() - 2);
        builder.place_at_start(rest);
    }
}

void add_multiplying_version(Function& function, const Loop& loop, const InvariantDivision& plan) {
    const Edge entry{add_version(function, loop, plan.guards).preheader, loop.header};
    const Reciprocal reciprocal = compute_reciprocal(function, entry, plan.divisor, plan.guards.front().position);
    for (const BlockId block : loop.blocks()) {
        multiply_instead(function, block, plan.divisor, reciprocal);
    }
}

} // namespace

Change use_reciprocals(Context& context) {
    return plan_then_edit(context, InNest::Outer, plan_reciprocal, add_multiplying_version);
}

} // namespace quadc::opt
