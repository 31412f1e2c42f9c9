// The sequences that replace a division by a constant: Granlund and Montgomery, "Division by invariant integers using
// multiplication" (1994), and Warren, "Hacker's Delight", chapter 10. Each divisor is at least 3 and no power of two.
#pragma once

#include "ir/costs.h"
#include "opt/analysis/interval.h"
#include "opt/edit/builder.h"

namespace quadc::opt {

/// For each x in some range, `x * multiplier >> shift` is the quotient if x >= 0, and one less than that if x < 0.
struct MagicNumber {
    std::int64_t multiplier;
    int shift;
};

/// The magic number for the upper half of a double-length product. There always is one.
MagicNumber long_magic_number(std::int64_t divisor, Interval dividend, WordSize word = {});

/// The magic number for an ordinary product, if the dividend is so small that the product cannot wrap.
std::optional<MagicNumber> short_magic_number(std::int64_t divisor, Interval dividend, WordSize word = {});

/// The quotient of a dividend in that range, by either kind of magic number.
Operand build_quotient(Builder& builder, Operand dividend, Interval range, MagicNumber magic, WordSize word = {});

/// A value is a multiple of the divisor exactly if `rank` is below `count`, compared without sign.
struct MultipleTest {
    Operand rank;
    Operand count;
};

MultipleTest build_multiple_test(Builder& builder, Operand value, std::int32_t divisor, WordSize word = {});

/// The value of a Div or a Rem whose divisor has a reciprocal that is known only at run time. The quotient of n is
/// `(n + (n *hi multiplier)) >> shift`, plus one if n is negative.
Operand divide_by_reciprocal(Builder& builder, const Quad& division, Operand multiplier, Operand shift);

/// How much less that costs than the division.
int reciprocal_saving(const Quad& division, const ir::Costs& costs);

} // namespace quadc::opt
