// Scalar evolution: how values change from one iteration of a loop to the next.
//
// A counter is a phi of the header that grows by the same step each time. Every integer of the loop is expanded into
// a polynomial in counters, invariants and values that cannot be analysed. Its first value is that polynomial with
// each counter's start put in, and its step is the difference that stepping each counter makes.
#pragma once

#include "opt/loops/analysis/polynomial.h"
#include "opt/loops/analysis/shape.h"

#include <unordered_map>

namespace quadc::opt {

struct Counter {
    TempId phi;
    Operand start;
    Operand next;
    Polynomial step;
    Type element = Type::Void; ///< if the counter is a pointer, what its step counts
};

/// The element `base[index]`.
struct Place {
    Operand base;
    Polynomial index;
    Type element = Type::I32;

    /// Whether the two lie a constant distance apart.
    bool is_beside(const Place& other) const {
        return base == other.base && element == other.element && index.is_beside(other.index);
    }
    bool operator==(const Place&) const = default;
};

class Evolution {
public:
    Evolution(Context& function_context, const Loop& analysed_loop);

    Context& context;
    const Loop loop;

    const std::vector<Counter>& counters() const { return counters_; }
    const Counter* counter(Operand phi) const;

    bool is_invariant(Operand value) const { return opt::is_invariant(context, loop, value); }
    bool is_invariant(const Polynomial& value) const;

    /// These two look through the loop's own quadruples only, so the preheader can compute what they find.
    Polynomial expand(Operand value) { return expand(value, 0); }
    Place locate(const Quad& access);

    /// These two look through earlier quadruples too, which is better for comparing.
    Polynomial unfold(const Polynomial& value) const;
    Place unfold(const Place& place) const;

    /// What each iteration adds to the value, if that is always the same.
    std::optional<Polynomial> step_of(const Polynomial& value) const;
    std::optional<std::int32_t> constant_step_of(const Polynomial& value) const;

    /// The value in the first iteration. It must have a step.
    Polynomial first_value(const Polynomial& value) const;

    /// The values that an invariant may have.
    Interval interval_of(const Polynomial& value) const;

private:
    Polynomial expand(Operand value, int depth);

    std::vector<Counter> counters_;
    std::unordered_map<TempId, Polynomial> expansions_;
};

} // namespace quadc::opt
