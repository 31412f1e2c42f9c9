// The meaning of arithmetic. The interpreter and every constant folder call these, so they cannot disagree.
#pragma once

#include "ir/quad.h"

#include <optional>

namespace quadc::ir {

/// An integer operation from Add to ShrLogical. The divisor must not be 0; the least int divided by -1 is itself.
constexpr std::int32_t apply(Op op, std::int32_t left, std::int32_t right) {
    const std::int64_t wide = left;
    switch (op) {
    case Op::Add: return static_cast<std::int32_t>(wide + right);
    case Op::Sub: return static_cast<std::int32_t>(wide - right);
    case Op::Mul: return static_cast<std::int32_t>(wide * right);
    case Op::Div: return static_cast<std::int32_t>(wide / right);
    case Op::Rem: return static_cast<std::int32_t>(wide % right);
    case Op::Neg: return static_cast<std::int32_t>(-wide);
    case Op::FloorDiv:
        return static_cast<std::int32_t>(wide / right - (wide % right != 0 && (left ^ right) < 0 ? 1 : 0));
    case Op::MulHigh: return static_cast<std::int32_t>(wide * right >> 32);
    case Op::And: return left & right;
    case Op::Or: return left | right;
    case Op::Xor: return left ^ right;
    case Op::Shl: return left << (right & 31);
    case Op::Shr: return left >> (right & 31);
    case Op::ShrLogical: return static_cast<std::int32_t>(static_cast<std::uint32_t>(left) >> (right & 31));
    default: return left;
    }
}

/// A float operation. Like RISC-V's, the four binary ones give the one positive NaN, whatever the host would give.
inline float apply(Op op, float left, float right) {
    constexpr auto canonical = [](float value) { return value == value ? value : std::bit_cast<float>(0x7FC00000); };
    switch (op) {
    case Op::Add: return canonical(left + right);
    case Op::Sub: return canonical(left - right);
    case Op::Mul: return canonical(left * right);
    case Op::Div: return canonical(left / right);
    case Op::Neg: return -left;
    default: return left;
    }
}

/// For std::int32_t or float.
template <typename Number>
constexpr bool holds(Relation relation, Number left, Number right) {
    switch (relation) {
    case Relation::Equal: return left == right;
    case Relation::NotEqual: return left != right;
    case Relation::Less: return left < right;
    case Relation::GreaterOrEqual: return left >= right;
    case Relation::Greater: return left > right;
    case Relation::LessOrEqual: return left <= right;
    case Relation::Below: return std::bit_cast<std::uint32_t>(left) < std::bit_cast<std::uint32_t>(right);
    case Relation::AboveOrEqual: return std::bit_cast<std::uint32_t>(left) >= std::bit_cast<std::uint32_t>(right);
    case Relation::Above: return std::bit_cast<std::uint32_t>(left) > std::bit_cast<std::uint32_t>(right);
    case Relation::BelowOrEqual: return std::bit_cast<std::uint32_t>(left) <= std::bit_cast<std::uint32_t>(right);
    }
    return false;
}

/// Drops the fraction. The languages leave values out of range undefined; here they saturate, as on RISC-V.
constexpr std::int32_t truncate(float value) {
    if (value <= -0x1p31F) {
        return INT32_MIN;
    }
    return value < 0x1p31F ? static_cast<std::int32_t>(value) : INT32_MAX;
}

/// The constant that an arithmetic quadruple, a conversion or a Compare gives for those arguments, or the 1 or 0 of a
/// Branch's test. Gives nothing for other operations, for arguments that are not numbers, and for a zero divisor.
std::optional<Operand> fold(const Quad& quad, Operand arg1, Operand arg2);

} // namespace quadc::ir
