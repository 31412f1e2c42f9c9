// The conditions on which a proof about a loop nest rests, such as "n is at most the length of a row". Those that value
// ranges do not prove become one run-time test before the nest.
#pragma once

#include "opt/context.h"
#include "opt/loops/analysis/inequalities.h"

namespace quadc::opt {

/// The elements from `base[first]` to `base[first + length]`.
struct ElementRange {
    Operand base;
    Type element = Type::I32;
    Polynomial first;
    Polynomial length;

    bool operator==(const ElementRange&) const = default;
};

/// Each `require` function returns false if its condition cannot hold, or cannot be tested. The object must then be
/// thrown away, so try a condition on a copy.
class Conditions {
public:
    /// The variables of every condition must have their values at the end of the block.
    Conditions(Context& context, BlockId block) : context_(&context), block_(block) {}

    /// The expression can be computed in 32 bits without overflow.
    bool require_no_overflow(const Affine& expression);
    bool require_not_negative(const Affine& expression);

    /// The expression and the variables are not negative, and their product is less than 2^31.
    bool require_small_product(const Affine& expression, std::span<const TempId> variables);

    /// The two have no element in common. The sum of their lengths must be known to be less than 2^32.
    bool require_disjoint(const ElementRange& first, const ElementRange& second);

    /// Whether nothing is left to test at run time.
    bool are_proved() const;

    /// A guard that holds if all the conditions do. The builder gets the quadruples that compute its operand.
    Quad build_guard(Builder& builder, Offset position) const;

private:
    struct Product {
        Affine expression;
        std::vector<TempId> variables;

        bool operator==(const Product&) const = default;
    };

    Interval known(TempId temp) const { return context_->ranges().at(temp, block_); }
    Interval assumed(TempId temp) const;
    Interval assumed(const Affine& expression) const;
    bool narrow(TempId temp, Interval interval);

    Context* context_;
    BlockId block_;
    std::map<TempId, Interval> limits_; ///< each is narrower than what is known
    std::vector<Affine> inequalities_;  ///< of several variables
    std::vector<Product> products_;
    std::vector<std::pair<ElementRange, ElementRange>> disjoint_ranges_;
};

} // namespace quadc::opt
