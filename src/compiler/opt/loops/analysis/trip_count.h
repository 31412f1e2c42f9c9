// The trip count: how often a loop runs, when its exit test compares an invariant bound with an induction variable that
// has a constant step.
//
// The count is a formula, which is right only if the tested value starts before the bound and does not wrap around it.
// Neither is assumed: a pass asks whether they are proved, or else tests at run time.
#pragma once

#include "opt/loops/analysis/evolution.h"

namespace quadc::opt {

class TripCount : public ExitTest {
public:
    /// Nothing, unless the loop has such a test. It may have other exits too, and then the count is an upper bound.
    static std::optional<TripCount> of(Evolution& evolution);

    /// The same for any exit test that runs in every iteration.
    static std::optional<TripCount> of(Evolution& evolution, const ExitTest& test);

    std::int32_t step = 0;
    Type element = Type::Void; ///< if a pointer is tested, what its step counts

    Evolution& evolution() const { return *evolution_; }
    bool is_on_pointer() const { return element != Type::Void; }
    std::int32_t direction() const { return step > 0 ? 1 : -1; }
    std::int32_t stride() const { return step * direction(); }
    bool is_inclusive() const { return relation == Relation::LessOrEqual || relation == Relation::GreaterOrEqual; }

    /// The origin is one step before the first value that is tested. In `for (i = a; i < n; i = i + 1)` it is `a`.
    /// This tells whether it is known to pass the test, as it does behind the guard that rotation leaves.
    bool origin_passes_test() const;

    /// Whether the span is the distance that the tested value travels. Its first step may wrap, unless the origin
    /// passes the test.
    bool is_entered() const;

    /// Whether the bound lies so far from the end of `int` that no step can jump past it and wrap.
    bool has_safe_bound() const;

    /// Whether the bound is safe, or a valid program cannot reach the loop with a bound that makes the value wrap.
    bool never_wraps() const;
    bool is_exact() const { return is_entered() && never_wraps(); }

    /// A run-time test that the bound is safe, unless that cannot be. From now on this object assumes that it holds.
    std::optional<Quad> assume_safe_bound();

    /// The number of iterations, if it is a constant; and a bound on it.
    std::optional<std::int64_t> constant_trips() const;
    std::int64_t max_trips() const;

    /// The distance from the origin to the first value that would fail the test, were the stride 1. It is unsigned,
    /// and 0 stands for 2^32. As a polynomial, it is nothing for two pointers whose distance is not known.
    std::optional<Polynomial> span() const;
    Operand build_span(Builder& builder) const;
    Operand build_origin(Builder& builder) const;

    /// How often the back edge is taken, as an unsigned number. That is one less than the number of iterations.
    bool can_build_back_edge_count() const;
    Operand build_back_edge_count(Builder& builder) const;

private:
    TripCount(Evolution& evolution, const ExitTest& test) : ExitTest(test), evolution_(&evolution) {}

    bool follow_tested_value();
    bool is_known(const Polynomial& left, Relation asked) const;
    Interval safe_bounds() const;
    Interval possible_bounds() const;

    Evolution* evolution_;
    Polynomial origin_;
    Operand pointer_origin_;
    Interval assumed_bounds_;
};

} // namespace quadc::opt
