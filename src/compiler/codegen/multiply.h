// Multiplication by a constant, as shifts and additions.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace quadc::codegen {

/// One instruction of a sequence that turns a running product, which starts as the multiplicand, into the result.
struct MultiplyStep {
    enum class Action : std::uint8_t {
        Shift,        ///< product << count
        Add,          ///< product + multiplicand
        Subtract,     ///< product - multiplicand
        SubtractFrom, ///< multiplicand - product
        Negate,       ///< -product
    };

    Action action;
    int count = 0;
};

/// A shortest sequence of at most `limit` steps that multiplies by `factor` modulo 2^32, if there is one.
std::optional<std::vector<MultiplyStep>> plan_multiplication(std::int32_t factor, int limit);

} // namespace quadc::codegen
