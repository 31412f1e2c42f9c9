// Finds magic numbers, and builds the quadruples that use them.
#include "opt/costs/constant_division.h"

namespace quadc::opt {
namespace {

/// Uses the least shift, from `shift` on, at which the multiplier's error cannot add up to a whole unit.
MagicNumber find_magic_number(std::int64_t divisor, Interval dividend, int shift) {
    for (;; ++shift) {
        const std::int64_t scale = std::int64_t{1} << shift;
        const std::int64_t multiplier = scale / divisor + 1;
        const std::int64_t error = multiplier * divisor - scale;
        if (error * dividend.high < scale && error * -dividend.low <= scale) {
            return {multiplier, shift};
        }
    }
}

/// The y for which `odd * y` is 1 modulo 2^32, by Newton's iteration, which doubles the correct bits each time.
std::uint32_t inverse_of(std::uint32_t odd) {
    std::uint32_t inverse = odd;
    while (odd * inverse != 1) {
        inverse *= 2 - odd * inverse;
    }
    return inverse;
}

} // namespace

MagicNumber long_magic_number(std::int64_t divisor, Interval dividend, WordSize word) {
    return find_magic_number(divisor, dividend, word.bits);
}

std::optional<MagicNumber> short_magic_number(std::int64_t divisor, Interval dividend, WordSize word) {
    const MagicNumber magic = find_magic_number(divisor, dividend, 1);
    const bool fits = magic.shift < word.bits && magic.multiplier * dividend.magnitude() <= word.values().high;
    return fits ? std::optional(magic) : std::nullopt;
}

Operand build_quotient(Builder& builder, Operand dividend, Interval range, MagicNumber magic, WordSize word) {
    Operand product =
        builder.make(magic.shift < word.bits ? Op::Mul : Op::MulHigh, dividend, constant(magic.multiplier));
    if (magic.multiplier > word.values().high) {
        product = builder.add(product, dividend); // the multiplier has wrapped, and was taken as 2^bits too small
    }
    const Operand rounded_down = builder.shift(Op::Shr, product, magic.shift % word.bits);
    return range.low < 0 ? builder.subtract(rounded_down, builder.shift(Op::Shr, dividend, word.bits - 1))
                         : rounded_down;
}

/// Multiplying by the inverse of an odd divisor maps its multiples to their quotients. The map is one-to-one, so it
/// takes all other numbers elsewhere. For an even divisor the low bits must also be zero, which a rotation adds to the
/// test.
MultipleTest build_multiple_test(Builder& builder, Operand value, std::int32_t divisor, WordSize word) {
    const int zeros = std::countr_zero(static_cast<std::uint32_t>(divisor));
    const std::int64_t greatest = word.values().high / divisor; // of the quotients; the least is its negation
    const Operand product = builder.multiply(value, constant(inverse_of(divisor >> zeros)));
    Operand rank = builder.add(product, constant(greatest << zeros));
    if (zeros > 0) {
        const Operand low_part = builder.shift(Op::ShrLogical, rank, zeros);
        rank = builder.make(Op::Or, low_part, builder.shift(Op::Shl, rank, word.bits - zeros));
    }
    return {rank, constant(2 * greatest + 1)};
}

Operand divide_by_reciprocal(Builder& builder, const Quad& division, Operand multiplier, Operand shift) {
    const Operand dividend = division.arg1;
    const Operand scaled = builder.add(dividend, builder.make(Op::MulHigh, dividend, multiplier));
    const Operand sign = builder.shift(Op::Shr, dividend, 31);
    const Operand quotient = builder.subtract(builder.make(Op::Shr, scaled, shift), sign);
    return division.op == Op::Div ? quotient : builder.subtract(dividend, builder.multiply(quotient, division.arg2));
}

int reciprocal_saving(const Quad& division, const ir::Costs& costs) {
    return costs.divide - (costs.multiply_high + 4) - (division.op == Op::Rem ? costs.multiply + 1 : 0);
}

} // namespace quadc::opt
