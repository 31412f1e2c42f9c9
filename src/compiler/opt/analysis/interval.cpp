// The bounds are computed in 64 bits, where they cannot overflow.
#include "opt/analysis/interval.h"

namespace quadc::opt {
namespace {

Interval spanning(std::initializer_list<std::int64_t> values) {
    return {std::min(values), std::max(values)};
}

Interval product(Interval left, Interval right) {
    return spanning({left.low * right.low, left.low * right.high, left.high * right.low, left.high * right.high});
}

Interval quotient(Interval left, Interval right) {
    if (right.low == 0 && right.high > 0) {
        right.low = 1;
    }
    if (right.low <= 0 && right.high >= 0) {
        return {-left.magnitude(), left.magnitude()};
    }
    return spanning({left.low / right.low, left.low / right.high, left.high / right.low, left.high / right.high});
}

Interval remainder_of(Interval left, Interval right) {
    const std::int64_t bound = std::max<std::int64_t>(right.magnitude() - 1, 0);
    return {std::clamp<std::int64_t>(left.low, -bound, 0), std::clamp<std::int64_t>(left.high, 0, bound)};
}

Interval bitwise(Op op, Interval left, Interval right) {
    if (op == Op::And && (left.low >= 0 || right.low >= 0)) {
        return {0, std::min(left.low >= 0 ? left.high : INT32_MAX, right.low >= 0 ? right.high : INT32_MAX)};
    }
    if (left.low < 0 || right.low < 0) {
        return {};
    }
    return {0, (std::int64_t{1} << std::bit_width(static_cast<std::uint64_t>(left.high | right.high))) - 1};
}

Interval shifted(Op op, Interval left, Interval right, WordSize word) {
    if (!right.is_within(0, word.bits - 1)) {
        right = {0, word.bits - 1};
    }
    if (op == Op::Shl) {
        return product(left, {std::int64_t{1} << right.low, std::int64_t{1} << right.high});
    }
    if (op == Op::ShrLogical && left.low < 0) {
        left = {0, (std::int64_t{1} << word.bits) - 1};
    }
    return spanning({left.low >> right.low, left.low >> right.high, left.high >> right.low, left.high >> right.high});
}

/// The results in unbounded integers.
Interval exact_results(Op op, Interval left, Interval right, WordSize word) {
    switch (op) {
    case Op::Add: return {left.low + right.low, left.high + right.high};
    case Op::Sub: return {left.low - right.high, left.high - right.low};
    case Op::Neg: return {-left.high, -left.low};
    case Op::Mul: return product(left, right);
    case Op::MulHigh: return {product(left, right).low >> word.bits, product(left, right).high >> word.bits};
    case Op::Div: return quotient(left, right);
    case Op::FloorDiv: {
        const Interval truncated = quotient(left, right);
        return {truncated.low - (left.low >= 0 && right.low >= 0 ? 0 : 1), truncated.high};
    }
    case Op::Rem: return remainder_of(left, right);
    case Op::And:
    case Op::Or:
    case Op::Xor: return bitwise(op, left, right);
    case Op::Shl:
    case Op::Shr:
    case Op::ShrLogical: return shifted(op, left, right, word);
    default: return {};
    }
}

} // namespace

Interval hull(Interval first, Interval second) {
    if (first.is_empty() || second.is_empty()) {
        return first.is_empty() ? second : first;
    }
    return {std::min(first.low, second.low), std::max(first.high, second.high)};
}

Interval intersection(Interval first, Interval second) {
    const Interval both{std::max(first.low, second.low), std::min(first.high, second.high)};
    return both.is_empty() ? Interval::nothing() : both;
}

Interval apply(Op op, Interval left, Interval right, WordSize word) {
    if (left.is_empty() || right.is_empty()) {
        return Interval::nothing();
    }
    const Interval exact = exact_results(op, left, right, word);
    const Interval all = word.values();
    return exact.is_within(all.low, all.high) ? exact : all;
}

Interval unbounded(Interval interval) {
    constexpr std::int64_t large = INT32_MAX / 2; // so infinity plus any finite limit is still large
    if (interval.is_empty()) {
        return interval;
    }
    return {interval.low <= -large ? INT32_MIN : std::min(interval.low, large),
            interval.high >= large ? INT32_MAX : std::max(interval.high, -large)};
}

Interval apply_unbounded(Op op, Interval left, Interval right) {
    if (left.is_empty() || right.is_empty()) {
        return Interval::nothing();
    }
    left = unbounded(left);
    right = unbounded(right);
    Interval result = exact_results(op, left, right, {});
    const bool keeps_infinity = op == Op::Add || op == Op::Sub || op == Op::Neg || op == Op::Mul || op == Op::Rem;
    if (!keeps_infinity && (left.low == INT32_MIN || left.high == INT32_MAX)) {
        if ((op != Op::Div && op != Op::FloorDiv) || right.low < 0) {
            return {};
        }
        result = {left.low == INT32_MIN ? left.low : result.low, left.high == INT32_MAX ? left.high : result.high};
    }
    return unbounded(result);
}

Interval narrowed(Interval left, Relation relation, Interval right) {
    if (right.is_empty()) {
        return right;
    }
    const bool are_natural = left.low >= 0 && right.low >= 0;
    switch (relation) {
    case Relation::Equal: return intersection(left, right);
    case Relation::NotEqual:
        return right.is_single() ? intersection(left, {left.low + (left.low == right.low ? 1 : 0),
                                                       left.high - (left.high == right.low ? 1 : 0)})
                                 : left;
    case Relation::Less: return intersection(left, {INT32_MIN, right.high - 1});
    case Relation::LessOrEqual: return intersection(left, {INT32_MIN, right.high});
    case Relation::Greater: return intersection(left, {right.low + 1, INT32_MAX});
    case Relation::GreaterOrEqual: return intersection(left, {right.low, INT32_MAX});
    case Relation::Below: return right.low >= 0 ? intersection(left, {0, right.high - 1}) : left;
    case Relation::BelowOrEqual: return right.low >= 0 ? intersection(left, {0, right.high}) : left;
    case Relation::Above: return are_natural ? narrowed(left, Relation::Greater, right) : left;
    case Relation::AboveOrEqual: return are_natural ? narrowed(left, Relation::GreaterOrEqual, right) : left;
    }
    return left;
}

std::optional<bool> decide(Interval left, Relation relation, Interval right) {
    if (narrowed(left, ir::negated(relation), right).is_empty()) {
        return true;
    }
    return narrowed(left, relation, right).is_empty() ? std::optional(false) : std::nullopt;
}

} // namespace quadc::opt
