// Works in 64 bits, and turns to Boost's unbounded integers only when those overflow.
#include "courses/nju/irsim/number.h"

#include "ir/evaluate.h"
#include "support/text.h"

#include <boost/multiprecision/cpp_int.hpp>

namespace quadc::courses::nju::irsim {
namespace {

using Unbounded =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

template <typename Integer>
Integer rounded_down(const Integer& left, const Integer& right) {
    return left / right - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0);
}

std::optional<std::int64_t> in_64_bits(ir::Op op, std::int64_t left, std::int64_t right) {
    std::int64_t result = 0;
    if (op == ir::Op::FloorDiv) {
        return left == INT64_MIN ? std::nullopt : std::optional(rounded_down(left, right));
    }
    const bool overflows = op == ir::Op::Add   ? __builtin_add_overflow(left, right, &result)
                           : op == ir::Op::Sub ? __builtin_sub_overflow(left, right, &result)
                                               : __builtin_mul_overflow(left, right, &result);
    return overflows ? std::nullopt : std::optional(result);
}

} // namespace

struct Number::Large {
    Unbounded value;
};

Number::Number(Large value) {
    if (value.value >= INT64_MIN && value.value <= INT64_MAX) {
        small_ = value.value.convert_to<std::int64_t>();
    } else {
        large_ = std::make_shared<const Large>(std::move(value));
    }
}

Number::Large Number::widened() const {
    return large_ ? *large_ : Large{small_};
}

Number Number::parse(std::string_view text) {
    if (const std::optional<std::int64_t> value = number_in<std::int64_t>(text)) {
        return *value;
    }
    Unbounded magnitude = 0;
    for (const char digit : text.substr(is_digit(text.front()) ? 0 : 1)) {
        magnitude = magnitude * 10 + (digit - '0');
    }
    return Number(Large{text.front() == '-' ? -magnitude : magnitude});
}

std::optional<Number> Number::compute(ir::Op op, const Number& left, const Number& right) {
    if (!left.large_ && !right.large_) {
        if (const std::optional<std::int64_t> result = in_64_bits(op, left.small_, right.small_)) {
            return Number(*result);
        }
    }
    const Unbounded first = left.widened().value;
    const Unbounded second = right.widened().value;
    const Unbounded result = op == ir::Op::Add   ? first + second
                             : op == ir::Op::Sub ? first - second
                             : op == ir::Op::Mul ? first * second
                                                 : rounded_down(first, second);
    return result != 0 && msb(abs(result)) >= most_bits ? std::nullopt : std::optional(Number(Large{result}));
}

bool Number::holds(ir::Relation relation, const Number& left, const Number& right) {
    const int order = left.large_ || right.large_ ? left.widened().value.compare(right.widened().value)
                                                  : (left.small_ > right.small_   ? 1
                                                     : left.small_ < right.small_ ? -1
                                                                                  : 0);
    return ir::holds(relation, order, 0);
}

std::string Number::text() const {
    return large_ ? large_->value.str() : std::to_string(small_);
}

} // namespace quadc::courses::nju::irsim
