// Compares each store with each load that may touch the same object. In iteration t the store touches S + t * s and the
// load touches L + t * l, where the starts and the steps are invariant.
//
// The rewrite is legal when the stores keep their order, and no load reads what a store that it passes would write:
// - If the steps are equal, that is when L - S + k * s is not 0 for any number k of iterations that the load can be
//   ahead. Where L - S or s is not a constant, a guard tests this at run time.
// - If the steps are different constants, that is when L - S + k * l - t * (s - l) is not 0 for any such k, in any
//   iteration t. A guard tests that L - S lies outside the whole interval that these values span. A load that stays in
//   one place is then independent of the store in all iterations, and may be done once before the loop.
// Every access of the block runs in every iteration, so each address lies inside an object. Two addresses that are
// equal are also equal modulo 2^32, so a test that wraps can only refuse too much.
#include "opt/loops/analysis/store_delay.h"

#include "opt/loops/analysis/accesses.h"
#include "opt/loops/edit/copies.h"

#include <algorithm>
#include <cstdlib>

namespace quadc::opt {
namespace {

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

Operand build_address(Builder& builder, const Place& place) {
    return builder.address(place.element, place.base, place.index.build(builder));
}

/// Asks that the distance from one place to another lie outside the interval from `low` to `high`.
/// Each iteration of the loop moves one end of the interval outward by `drift`.
struct OverlapTest {
    Place from;
    Place to;
    std::int64_t low;
    std::int64_t high;
    std::int64_t drift = 0;
};

class StoreDelayPlanner {
public:
    StoreDelayPlanner(const TripCount& count, int iterations)
        : count_(count), evolution_(count.evolution()), iterations_(iterations) {}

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
                     !has_short_step || !fits_offset(step * (iterations_ + 1), evolution_.context.costs);

        if (read->step != written->step) {
            const bool moves_away = read->step.is_zero() && is_beside && distance * step < 0;
            return has_short_step && load.quad.type != Type::I8 && (moves_away || demand_apart(*read, *written));
        }
        if (!has_short_step) {
            return !written->step.is_constant() && is_beside && distance == 0 && least_ahead == 1 &&
                   demand_movement(written->step);
        }
        if (is_beside) {
            return distance % step != 0 || -distance / step < least_ahead || -distance / step > iterations_;
        }
        const std::int64_t nearest = -least_ahead * step;
        const std::int64_t farthest = -iterations_ * step;
        return demand({written->start, read->start, std::min(nearest, farthest), std::max(nearest, farthest)});
    }

    bool is_needed() const { return is_needed_; }

    std::vector<Quad> build_guards(Builder& builder, Offset position) const {
        std::vector<Quad> guards;
        for (const OverlapTest& test : tests_) {
            Operand low = constant(test.low);
            Operand length = constant(test.high - test.low);
            if (test.drift != 0) {
                // The loop takes no more steps than this, and so its first and last places are no farther apart.
                const Operand steps = builder.make(Op::Div, count_.build_span(builder), constant(count_.stride()));
                const Operand travel = builder.multiply(steps, constant(std::abs(test.drift)));
                low = test.drift < 0 ? builder.subtract(low, travel) : low;
                length = builder.add(travel, length);
            }
            const Operand from = build_address(builder, test.from);
            const Operand distance =
                builder.make({Op::Distance, test.from.element, build_address(builder, test.to), from});
            guards.push_back(make_guard(builder.subtract(distance, low), Relation::Above, length, position));
        }
        for (const Polynomial& step : moving_steps_) {
            guards.push_back(make_guard(step.build(builder), Relation::NotEqual, constant(0), position));
        }
        return guards;
    }

private:
    /// In elements. The multiples of such a step that are compared here cannot wrap.
    static constexpr std::int64_t longest_step = 1 << 24;

    bool has_room_for_test() const { return tests_.size() + moving_steps_.size() < most_overlap_tests; }

    /// Neighbouring accesses share one test, with a wider interval.
    bool demand(const OverlapTest& test) {
        constexpr int widest_shift = 8;
        for (OverlapTest& known : tests_) {
            const std::int64_t shift =
                ((test.to.index - known.to.index) - (test.from.index - known.from.index)).offset();
            if (known.from.is_beside(test.from) && known.to.is_beside(test.to) && known.drift == test.drift &&
                std::abs(shift) <= widest_shift) {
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

    /// No object has 2^29 elements of four bytes, so neither walk is longer, and the interval's length cannot wrap.
    bool demand_apart(const Walk& read, const Walk& written) {
        const std::int64_t step = read.step.offset();
        const std::int64_t ahead = -iterations_ * step;
        return read.step.is_constant() && std::abs(step) < longest_step &&
               demand({written.start, read.start, std::min<std::int64_t>(ahead, 0), std::max<std::int64_t>(ahead, 0),
                       written.step.offset() - step});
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

    const TripCount& count_;
    Evolution& evolution_;
    const int iterations_;
    bool is_needed_ = false;
    std::vector<OverlapTest> tests_;
    std::vector<Polynomial> moving_steps_;
};

/// The delay must cover the latencies of a short body, and each value that waits to be stored takes a register.
int choose_delay(Evolution& evolution, int stores, int factor) {
    constexpr int overlapped_quads = 24;
    constexpr int longest_delay = 4;
    constexpr int most_waiting_values = 6;
    const int size = size_of(evolution.context.function, evolution.loop);
    return std::min({(overlapped_quads + size - 1) / size, longest_delay, most_waiting_values / stores, factor - 1});
}

StoreDelay prepare_delay(const StoreDelayPlanner& planner, Evolution& evolution, const std::vector<Access>& accesses,
                         int iterations) {
    const Offset position = position_of(evolution.context.function, evolution.loop);
    Builder builder(evolution.context.function, position);
    StoreDelay delay{iterations, planner.build_guards(builder, position)};
    for (const Access& access : accesses) {
        if (!access.is_store() && access.step && access.step->is_zero()) {
            const Operand index = evolution.first_value(access.place.index).build(builder);
            delay.invariant_loads.emplace_back(access.quad.defined(),
                                               builder.load(access.quad.type, access.place.base, index));
        }
    }
    builder.place_at_end(evolution.loop.preheader());
    return delay;
}

} // namespace

std::optional<StoreDelay> plan_store_delay(const TripCount& count, int factor) {
    Evolution& evolution = count.evolution();
    Context& context = evolution.context;
    const std::vector<Access> accesses = find_accesses(evolution).value_or(std::vector<Access>());
    const auto stores = static_cast<int>(std::ranges::count_if(accesses, &Access::is_store));
    const int iterations = stores > 0 ? choose_delay(evolution, stores, factor) : 0;
    if (iterations == 0) {
        return std::nullopt;
    }
    StoreDelayPlanner planner(count, iterations);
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
    return planner.is_needed() ? std::optional(prepare_delay(planner, evolution, accesses, iterations)) : std::nullopt;
}

} // namespace quadc::opt
