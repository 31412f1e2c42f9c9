// Scalar evolution: how values change from one iteration of a loop to the next.
//
// A basic induction variable is a phi of the header that grows by the same invariant step in each iteration. Every
// integer of the loop is expanded into a polynomial in those variables, invariants and values that cannot be analysed.
// If the polynomial also grows by an invariant step, the integer is a derived induction variable. All of this is exact
// modulo 2^32.
#pragma once

#include "opt/loops/analysis/polynomial.h"
#include "opt/loops/analysis/shape.h"

#include <unordered_map>

namespace quadc::opt {

struct InductionVariable {
    TempId phi;
    Operand start;
    Operand next;
    Polynomial step;
    Type element = Type::Void; ///< for a pointer, the type of the elements that its step counts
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

    const std::vector<InductionVariable>& induction_variables() const { return induction_variables_; }
    const InductionVariable* induction_variable(Operand phi) const;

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

    std::vector<InductionVariable> induction_variables_;
    std::unordered_map<TempId, Polynomial> expansions_;
};

} // namespace quadc::opt
