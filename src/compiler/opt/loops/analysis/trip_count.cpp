// Reads the test in a loop's latch, and proves what it can of it.
#include "opt/loops/analysis/trip_count.h"

namespace quadc::opt {

std::optional<TripCount> TripCount::of(Evolution& evolution) {
    const Block& latch = evolution.context.function.blocks[evolution.loop.latch];
    const Quad& branch = latch.terminator();
    if (branch.op != Op::Branch || branch.type == Type::F32) {
        return std::nullopt;
    }
    TripCount count(evolution);
    count.tested = branch.arg1;
    count.relation = latch.targets[0] == evolution.loop.header ? branch.relation : ir::negated(branch.relation);
    count.bound = branch.arg2;
    if (evolution.is_invariant(count.tested)) {
        std::swap(count.tested, count.bound);
        count.relation = ir::swapped(count.relation);
    }
    if (!evolution.is_invariant(count.bound) || !count.follow_tested_value()) {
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
        const auto counter = std::ranges::find(evolution_->counters(), tested, &Counter::next);
        if (counter != evolution_->counters().end() && counter->step.is_constant()) {
            step = counter->step.offset();
            element = counter->element;
            pointer_origin_ = counter->start;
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

bool TripCount::is_entered() const {
    if (relation == Relation::NotEqual || is_known(origin_, relation)) {
        return true;
    }
    // `i + 1 <= n` may have become `i < n`, while the guard still says `first <= n`.
    return stride() == 1 && !is_inclusive() &&
           is_known(origin_ + step, step > 0 ? Relation::LessOrEqual : Relation::GreaterOrEqual);
}

bool TripCount::never_wraps() const {
    Context& context = evolution_->context;
    if (relation == Relation::NotEqual) {
        const auto distance = span();
        return stride() == 1 ||
               (distance && distance->is_constant() && distance->offset() > 0 && distance->offset() % step == 0);
    }
    const std::int64_t overshoot = stride() - (is_inclusive() ? 0 : 1);
    if (overshoot == 0) {
        return true;
    }
    // With a power of two for its stride, a value that once wraps never fails the test. A loop that has no other
    // exit and does no input or output is taken to end, as in C.
    if (exact_log2(stride()) >= 0 && leaves_only_at_latch(context.function, evolution_->loop) &&
        !any_quad(context.function, evolution_->loop, [&](const Quad& quad) { return does_io(context, quad); })) {
        return true;
    }
    const Interval limit = evolution_->interval_of(Polynomial(bound));
    return step > 0 ? limit.high + overshoot <= INT32_MAX : limit.low - overshoot >= INT32_MIN;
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
        return distance.low > 0 ? distance.high : every_value;
    }
    const Interval first = evolution_->interval_of(origin_ + step);
    const Interval limit = evolution_->interval_of(Polynomial(bound));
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

bool TripCount::can_build_repeats() const {
    const bool can_shift = exact_log2(stride()) >= 0 && evolution_->context.costs.has_bit_operations;
    return !is_on_pointer() && never_wraps() && (stride() == 1 || can_shift || max_trips() <= INT32_MAX / stride());
}

Operand TripCount::build_repeats(Builder& builder) const {
    const Operand distance = (*span() + -1).build(builder);
    const bool can_shift = exact_log2(stride()) >= 0 && evolution_->context.costs.has_bit_operations;
    const Operand repeats = can_shift ? builder.shift(Op::ShrLogical, distance, exact_log2(stride()))
                                      : builder.make(Op::Div, distance, constant(stride()));
    if (is_entered()) {
        return repeats;
    }
    return builder.multiply(repeats, builder.compare(relation, (origin_ + step).build(builder), bound));
}

} // namespace quadc::opt
