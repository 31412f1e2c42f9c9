// Compares each store with each load that may touch the same object. In iteration t the store touches S + t * s and the
// load touches L + t * l, where the starts and the steps are invariant.
//
// The rewrite is legal when the stores keep their order, and no load reads what a store that it passes would write:
// - If the steps are equal, that is when L - S + k * s is not 0 for any number k of iterations that the load can be
//   ahead. Where L - S or s is not a constant, a guard tests this at run time.
// - If the load stays in one place, that is when the store starts beyond that place and moves away from it.
// Every access of the block runs in every iteration, so each address lies inside an object. Two addresses that are
// equal are also equal modulo 2^32, so a test that wraps can only refuse too much.
#include "opt/loops/analysis/store_delay.h"

#include "opt/loops/analysis/accesses.h"
#include "opt/loops/edit/copies.h"

#include <algorithm>
#include <cstdlib>

namespace quadc::opt {
namespace {

/// The values that wait to be stored each take a register.
constexpr int most_delayed_stores = 8;
constexpr std::size_t most_overlap_tests = 4;

/// The places that one access touches.
struct Walk {
    Place start;
    Polynomial step;
};

std::optional<Walk> walk_of(Evolution& evolution, const Access& access) {
    const InductionVariable* pointer = evolution.induction_variable(access.place.base);
    const std::optional<Polynomial> step = evolution.step_of(access.place.index);
    if (!step ||
        (pointer != nullptr ? pointer->element != access.quad.type : !evolution.is_invariant(access.place.base))) {
        return std::nullopt;
    }
    const Place start{pointer != nullptr ? pointer->start : access.place.base,
                      evolution.first_value(access.place.index), access.quad.type};
    return Walk{start, pointer != nullptr ? *step + pointer->step : *step};
}

/// Asks that the distance from one place to another lie outside the interval from `low` to `high`.
struct OverlapTest {
    Place from;
    Place to;
    std::int64_t low;
    std::int64_t high;
};

class StoreDelayPlanner {
public:
    StoreDelayPlanner(Evolution& evolution, int iterations) : evolution_(evolution), iterations_(iterations) {}

    /// Whether the load may pass the store, provided that the tests which this collects hold.
    bool may_pass(const Access& load, const Access& store) {
        const std::optional<Walk> read = walk_of(evolution_, load);
        const std::optional<Walk> written = walk_of(evolution_, store);
        if (!read || !written || load.quad.type != store.quad.type) {
            return false;
        }
        const Place first_read = evolution_.unfold(read->start);
        const Place first_written = evolution_.unfold(written->start);
        const bool is_beside = first_read.is_beside(first_written);
        const std::int64_t distance = (first_read.index - first_written.index).offset();
        const std::int64_t step = written->step.offset();
        const int least_ahead = load.index < store.index ? 1 : 0;
        const bool has_short_step = written->step.is_constant() && step != 0 && std::abs(step) < longest_step;
        is_needed_ = is_needed_ || load.place.base != store.place.base || !load.place.is_beside(store.place) ||
                     !has_short_step || !fits_offset(step * iterations_, evolution_.context.costs);

        if (read->step != written->step) {
            return read->step.is_zero() && has_short_step && is_beside && distance * step < 0 &&
                   std::abs(distance) < longest_step;
        }
        if (!has_short_step) {
            return !written->step.is_constant() && is_beside && distance == 0 && least_ahead == 1 &&
                   demand_movement(written->step);
        }
        if (is_beside) {
            return distance % step != 0 || -distance / step < least_ahead || -distance / step >= iterations_;
        }
        const std::int64_t nearest = -least_ahead * step;
        const std::int64_t farthest = -(iterations_ - 1) * step;
        return demand({written->start, read->start, std::min(nearest, farthest), std::max(nearest, farthest)});
    }

    bool is_needed() const { return is_needed_; }

    std::vector<Quad> build_guards() const {
        Function& function = evolution_.context.function;
        const Offset position = position_of(function, evolution_.loop);
        Builder builder(function, position);
        const auto address_of = [&](const Place& place) {
            return builder.address(place.element, place.base, place.index.build(builder));
        };
        std::vector<Quad> guards;
        for (const OverlapTest& test : tests_) {
            const Operand from = address_of(test.from);
            const Operand distance = builder.make({Op::Distance, test.from.element, address_of(test.to), from});
            guards.push_back(make_guard(builder.subtract(distance, constant(test.low)), Relation::Above,
                                        constant(test.high - test.low), position));
        }
        for (const Polynomial& step : moving_steps_) {
            guards.push_back(make_guard(step.build(builder), Relation::NotEqual, constant(0), position));
        }
        builder.place_at_end(evolution_.loop.preheader());
        return guards;
    }

private:
    /// In elements. The multiples of such a step that are compared here cannot wrap.
    static constexpr std::int64_t longest_step = 1 << 24;

    bool has_room_for_test() const { return tests_.size() + moving_steps_.size() < most_overlap_tests; }

    /// Neighbouring accesses share one test, with a wider interval.
    bool demand(const OverlapTest& test) {
        for (OverlapTest& known : tests_) {
            const std::int64_t shift =
                ((test.to.index - known.to.index) - (test.from.index - known.from.index)).offset();
            if (known.from.is_beside(test.from) && known.to.is_beside(test.to) && std::abs(shift) <= iterations_) {
                known.low = std::min(known.low, test.low - shift);
                known.high = std::max(known.high, test.high - shift);
                return true;
            }
        }
        if (!has_room_for_test()) {
            return false;
        }
        tests_.push_back(test);
        return true;
    }

    /// Two places inside one object are less than 2^31 elements apart, so a step that is not 0 never comes back.
    bool demand_movement(const Polynomial& step) {
        if (std::ranges::count(moving_steps_, step) == 0) {
            if (!has_room_for_test()) {
                return false;
            }
            moving_steps_.push_back(step);
        }
        return true;
    }

    Evolution& evolution_;
    const int iterations_;
    bool is_needed_ = false;
    std::vector<OverlapTest> tests_;
    std::vector<Polynomial> moving_steps_;
};

} // namespace

std::optional<StoreDelay> plan_store_delay(Evolution& evolution, int factor) {
    Context& context = evolution.context;
    const std::vector<Access> accesses = find_accesses(evolution).value_or(std::vector<Access>());
    const auto stores = static_cast<int>(std::ranges::count_if(accesses, &Access::is_store));
    const int iterations = stores > 0 ? std::min(factor, most_delayed_stores / stores) : 0;
    if (iterations < 2) {
        return std::nullopt;
    }
    StoreDelayPlanner planner(evolution, iterations);
    for (const Access& store : accesses) {
        for (const Access& load : accesses) {
            if (store.is_store() && !load.is_store() && context.aliases().may_share_object(store.root, load.root) &&
                !planner.may_pass(load, store)) {
                context.program.missed(load.quad.position,
                                       "load not moved ahead of earlier iterations: it may read what they store");
                return std::nullopt;
            }
        }
    }
    return planner.is_needed() ? std::optional(StoreDelay{iterations, planner.build_guards()}) : std::nullopt;
}

} // namespace quadc::opt
