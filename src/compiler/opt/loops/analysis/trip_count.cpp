// Derives the trip count from an exit test, and proves its conditions by the loop's guard and by value ranges.
#include "opt/loops/analysis/trip_count.h"

#include "opt/loops/analysis/termination.h"

namespace quadc::opt {

std::optional<TripCount> TripCount::of(Evolution& evolution) {
    const auto test = exit_test_of(evolution.context, evolution.loop, evolution.loop.latch);
    return test ? of(evolution, *test) : std::nullopt;
}

std::optional<TripCount> TripCount::of(Evolution& evolution, const ExitTest& test) {
    TripCount count(evolution, test);
    if (!count.follow_tested_value()) {
        return std::nullopt;
    }
    const bool rises = count.relation == Relation::Less || count.relation == Relation::LessOrEqual;
    const bool falls = count.relation == Relation::Greater || count.relation == Relation::GreaterOrEqual;
    const bool approaches = count.relation == Relation::NotEqual || (count.step > 0 ? rises : falls);
    return approaches ? std::optional(count) : std::nullopt;
}

bool TripCount::follow_tested_value() {
    constexpr std::int32_t max_stride = 1 << 20;
    if (evolution_->context.function.type_of(tested) == Type::Ptr) {
        const auto pointer = std::ranges::find(evolution_->induction_variables(), tested, &InductionVariable::next);
        if (pointer != evolution_->induction_variables().end() && pointer->step.is_constant()) {
            step = pointer->step.offset();
            element = pointer->element;
            pointer_origin_ = pointer->start;
        }
    } else if (tested.is_temp()) {
        const Polynomial value = evolution_->expand(tested);
        step = evolution_->constant_step_of(value).value_or(0);
        origin_ = step != 0 ? evolution_->first_value(value) + -std::int64_t{step} : Polynomial();
    }
    return step != 0 && step >= -max_stride && step <= max_stride;
}

/// Whether `left asked bound` holds in the preheader, by a branch just before it or by value ranges.
bool TripCount::is_known(const Polynomial& left, Relation asked) const {
    constexpr int max_steps = 4;
    Context& context = evolution_->context;
    const auto is_same = [&](Operand value, const Polynomial& other) {
        return evolution_->unfold(Polynomial(value)) == evolution_->unfold(other);
    };
    BlockId block = evolution_->loop.preheader();
    for (int steps = 0; steps < max_steps && context.flow().predecessors(block).size() == 1; ++steps) {
        const BlockId from = context.flow().predecessors(block)[0];
        const Quad& branch = context.function.blocks[from].terminator();
        if (branch.op == Op::Branch && branch.type == Type::I32) {
            const Relation known =
                context.function.blocks[from].targets[0] == block ? branch.relation : ir::negated(branch.relation);
            if ((known == asked && is_same(branch.arg1, left) && is_same(branch.arg2, Polynomial(bound))) ||
                (known == ir::swapped(asked) && is_same(branch.arg2, left) &&
                 is_same(branch.arg1, Polynomial(bound)))) {
                return true;
            }
        }
        block = from;
    }
    if (!left.is_constant()) {
        const TempId temp = left.monomials().front().temps.front();
        if (left == Polynomial(temp)) {
            return context.ranges().proves(temp, asked, bound, evolution_->loop.preheader());
        }
    }
    return decide(evolution_->interval_of(left), asked, evolution_->interval_of(Polynomial(bound))).value_or(false);
}

bool TripCount::origin_passes_test() const {
    const Interval start = evolution_->interval_of(origin_);
    const bool first_step_may_wrap = start.high + step > INT32_MAX || start.low + step < INT32_MIN;
    return first_step_may_wrap ? is_known(origin_, relation) : is_entered();
}

bool TripCount::is_entered() const {
    if (relation == Relation::NotEqual || is_known(origin_, relation)) {
        return true;
    }
    // `i + 1 <= n` may have become `i < n`, while the guard still says `first <= n`.
    return stride() == 1 && !is_inclusive() &&
           is_known(origin_ + step, step > 0 ? Relation::LessOrEqual : Relation::GreaterOrEqual);
}

Interval TripCount::safe_bounds() const {
    const std::int64_t overshoot = stride() - (is_inclusive() ? 0 : 1);
    return step > 0 ? Interval{INT32_MIN, INT32_MAX - overshoot} : Interval{INT32_MIN + overshoot, INT32_MAX};
}

Interval TripCount::possible_bounds() const {
    return intersection(evolution_->interval_of(Polynomial(bound)), assumed_bounds_);
}

bool TripCount::has_safe_bound() const {
    if (relation == Relation::NotEqual) {
        const auto distance = span();
        return stride() == 1 ||
               (distance && distance->is_constant() && distance->offset() > 0 && distance->offset() % step == 0);
    }
    const Interval safe = safe_bounds();
    return safe == Interval() || possible_bounds().is_within(safe.low, safe.high);
}

bool TripCount::never_wraps() const {
    // With a power of two for its stride, a value that wraps once never fails the test. If nothing else stopped the
    // loop, its accesses would leave their array.
    return has_safe_bound() ||
           (relation != Relation::NotEqual && exact_log2(stride()) >= 0 && walks_through_array(*evolution_) &&
            runs_to_completion(evolution_->context, evolution_->loop));
}

std::optional<Quad> TripCount::assume_safe_bound() {
    const Interval safe = safe_bounds();
    if (relation == Relation::NotEqual || intersection(possible_bounds(), safe).is_empty()) {
        return std::nullopt;
    }
    assumed_bounds_ = safe;
    return Quad{.op = Op::Branch,
                .arg1 = bound,
                .arg2 = constant(step > 0 ? safe.high : safe.low),
                .position = position_of(evolution_->context.function, evolution_->loop),
                .relation = step > 0 ? Relation::LessOrEqual : Relation::GreaterOrEqual};
}

std::optional<Polynomial> TripCount::span() const {
    Polynomial distance;
    if (!is_on_pointer()) {
        distance = Polynomial(bound) - origin_;
    } else if (const Quad end = evolution_->context.definitions().of(bound);
               end.op == Op::Address && end.type == element && end.arg1 == pointer_origin_) {
        distance = Polynomial(end.arg2);
    } else {
        return std::nullopt;
    }
    distance = distance * direction() + (is_inclusive() ? 1 : 0);
    const Polynomial unfolded = evolution_->unfold(distance);
    return unfolded.is_constant() ? unfolded : distance;
}

std::optional<std::int64_t> TripCount::constant_trips() const {
    const auto distance = span();
    if (!distance || !distance->is_constant() || distance->offset() <= 0 || !is_exact()) {
        return std::nullopt;
    }
    return (distance->offset() - 1) / stride() + 1;
}

std::int64_t TripCount::max_trips() const {
    constexpr std::int64_t every_value = std::int64_t{1} << 32;
    if (const auto trips = constant_trips()) {
        return *trips;
    }
    if (!never_wraps() || !span()) {
        return INT64_MAX;
    }
    if (relation == Relation::NotEqual) {
        const Interval distance = evolution_->interval_of(*span());
        return distance.low > 0 ? distance.high : is_on_pointer() ? INT64_MAX : every_value;
    }
    const Interval first = evolution_->interval_of(origin_ + step);
    const Interval limit = possible_bounds();
    const std::int64_t distance =
        (step > 0 ? limit.high - first.low : first.high - limit.low) + (is_inclusive() ? 1 : 0);
    return (std::max<std::int64_t>(distance, 0) + stride() - 1) / stride() + 1;
}

Operand TripCount::build_span(Builder& builder) const {
    if (const auto distance = span()) {
        return distance->build(builder);
    }
    return builder.make(
        {Op::Distance, element, step > 0 ? bound : pointer_origin_, step > 0 ? pointer_origin_ : bound});
}

Operand TripCount::build_origin(Builder& builder) const {
    return is_on_pointer() ? pointer_origin_ : origin_.build(builder);
}

bool TripCount::can_build_back_edge_count() const {
    const bool can_shift = exact_log2(stride()) >= 0 && evolution_->context.costs.has_bit_operations;
    return !is_on_pointer() && never_wraps() && (stride() == 1 || can_shift || max_trips() <= INT32_MAX / stride());
}

Operand TripCount::build_back_edge_count(Builder& builder) const {
    const Operand distance = (*span() + -1).build(builder);
    const bool can_shift = exact_log2(stride()) >= 0 && evolution_->context.costs.has_bit_operations;
    const Operand back_edges = can_shift ? builder.shift(Op::ShrLogical, distance, exact_log2(stride()))
                                         : builder.make(Op::Div, distance, constant(stride()));
    if (is_entered()) {
        return back_edges;
    }
    return builder.multiply(back_edges, builder.compare(relation, (origin_ + step).build(builder), bound));
}

} // namespace quadc::opt
