// Multiplication by a constant as shifts, additions and subtractions, for the optimiser and for instruction selection.
#pragma once

#include "ir/costs.h"
#include "ir/quad.h"

#include <vector>

namespace quadc::ir {

/// One operation of a plan. Its operands are numbered: 0 is the multiplicand, and n is the result of the nth step.
struct MultiplyStep {
    Op op; ///< Shl, Add, Sub or Neg
    int left;
    int right = 0; ///< for Shl, this is the count itself
};

/// The fewest steps that the search finds to multiply by `factor` modulo 2^32. There are none if the factor is 0 or 1,
/// or if the target's multiplier is cheaper. The steps win a tie, since they need no register for the constant.
std::vector<MultiplyStep> plan_multiplication(std::int32_t factor, const Costs& costs);

/// The cost of that plan, or else of the multiplier.
int product_cost(std::int32_t factor, const Costs& costs);

} // namespace quadc::ir
