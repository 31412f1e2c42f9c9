// Strength reduction of division and remainder, where the target's costs favour it. A power of two takes a shift or a
// mask, and any other constant a multiplication by its reciprocal. A smaller range of the dividend gives a shorter
// sequence. A remainder is computed from the quotient if that is needed too.
//
// The rewrite is legal when the dividend lies in the interval that value-range analysis gives for the block, and the
// divisor is a constant greater than 1. A shift or a mask also needs a dividend that is not negative, or to which the
// divisor less one has been added if it is. Two rules allow any divisor: `a % b` is always `a - a / b * b`, which traps
// in the same place, and it needs at most one subtraction if 0 <= a < 2b.
#include "ir/multiply.h"
#include "opt/analysis/prediction.h"
#include "opt/costs/constant_division.h"
#include "opt/passes.h"
#include "opt/rewriter.h"

#include <set>

namespace quadc::opt {
namespace {

class DivisionLowerer : public Rewriter {
public:
    explicit DivisionLowerer(Context& context) : Rewriter(context), costs_(context.costs), ranges_(context.ranges()) {}

private:
    void enter_block() override {
        quotients_.clear();
        for (const Quad& quad : function_.blocks[block_].quads) {
            if (quad.op == Op::Div) {
                quotients_.emplace(quad.arg1.key(), quad.arg2.key());
            }
        }
    }

    Operand improve(Quad& quad) override {
        if ((quad.op != Op::Div && quad.op != Op::Rem) || quad.type != Type::I32) {
            return {};
        }
        // Instruction selection also uses a shift, and rounds a negative dividend with a short branch that quadruples
        // cannot express.
        if (avoids_divider(quad.arg2) && exact_log2(quad.arg2.int_value()) > 0 && range_of(quad.arg1).low < 0) {
            return is_sign_mispredicted(quad) ? round_by_choice(quad) : Operand();
        }
        const Operand value = quad.op == Op::Div ? quotient(quad.arg1, quad.arg2) : remainder(quad);
        if (!value.is_none() && quad.arg2.is_int() && costs_.has_bit_operations) {
            context_.program.remark(quad.position, "divided by {} without the divider", quad.arg2.int_value());
        }
        return value;
    }

    /// Except for the divisor 2, that branch may skip two instructions, and then the processor has to predict it.
    bool is_sign_mispredicted(const Quad& quad) const {
        return costs_.has_short_branches && !quad.arg2.is_int(2) && has_random_sign(function_, definitions_, quad.arg1);
    }

    Operand round_by_choice(const Quad& quad) {
        const std::int32_t divisor = quad.arg2.int_value();
        const Operand is_negative = compare(Relation::Less, quad.arg1, constant(0));
        const Operand biased = select(is_negative, add(quad.arg1, constant(divisor - 1)), quad.arg1);
        return quad.op == Op::Div ? shift(Op::Shr, biased, exact_log2(divisor))
                                  : subtract(quad.arg1, make(Op::And, biased, constant(-divisor)));
    }

    Interval range_of(Operand value) const {
        const Interval range = ranges_.at(original(value), block_);
        return range.is_empty() ? Interval() : range;
    }

    bool avoids_divider(Operand divisor) const {
        return costs_.has_bit_operations && divisor.is_int() && divisor.int_value() > 1;
    }

    /// The cost of a quotient by a constant that is no power of two.
    int quotient_cost(Interval dividend, std::int64_t divisor) const {
        const MagicNumber high = long_magic_number(divisor, dividend);
        return costs_.multiply_high + (high.shift > 32 ? 1 : 0) + (high.multiplier > INT32_MAX ? 1 : 0) +
               (dividend.low < 0 ? 2 : 0);
    }

    Operand quotient(Operand dividend, Operand divisor) {
        if (!avoids_divider(divisor)) {
            return {};
        }
        if (const int power = exact_log2(divisor.int_value()); power > 0) {
            return shift(Op::Shr, dividend, power);
        }
        const Interval range = range_of(dividend);
        if (quotient_cost(range, divisor.int_value()) >= costs_.divide) {
            return {};
        }
        return build_quotient(*this, dividend, range, cheaper_magic_number(range, divisor.int_value()));
    }

    MagicNumber cheaper_magic_number(Interval dividend, std::int64_t divisor) const {
        const std::optional<MagicNumber> low = short_magic_number(divisor, dividend);
        const MagicNumber high = long_magic_number(divisor, dividend);
        const int cost_to_beat = costs_.multiply_high - (high.shift > 32 ? 0 : 1);
        return low && product_cost(wrapped(low->multiplier), costs_) < cost_to_beat ? *low : high;
    }

    Operand remainder(const Quad& quad) {
        const Operand dividend = quad.arg1;
        const Operand divisor = quad.arg2;
        const Interval range = range_of(dividend);
        const bool shares_quotient = quotients_.contains({original(dividend).key(), original(divisor).key()});
        if (avoids_divider(divisor) && exact_log2(divisor.int_value()) > 0) {
            return make(Op::And, dividend, constant(divisor.int_value() - 1));
        }
        if (costs_.has_bit_operations && range.low >= 0 && range.high < 2 * range_of(divisor).low) {
            return subtract_once(dividend, divisor);
        }
        int cost = 1 + (divisor.is_int() ? product_cost(divisor.int_value(), costs_) : costs_.multiply);
        if (!shares_quotient) {
            cost += avoids_divider(divisor) ? quotient_cost(range, divisor.int_value()) : costs_.divide;
            cost += context_.flow().depth(block_) == 0 ? 2 : 0; // to make the reciprocal, which a loop would keep
        }
        // A divider as cheap as that has no remainder of its own.
        if (cost >= costs_.divide && costs_.divide > costs_.multiply) {
            return {};
        }
        return subtract(dividend, multiply(make(Op::Div, dividend, divisor), divisor));
    }

    /// The remainder of a dividend that is less than twice the divisor.
    Operand subtract_once(Operand dividend, Operand divisor) {
        const Operand difference = subtract(dividend, divisor);
        if (costs_.select <= 2) {
            return select(compare(Relation::Less, dividend, divisor), dividend, difference);
        }
        return add(difference, make(Op::And, shift(Op::Shr, difference, 31), divisor));
    }

    const ir::Costs& costs_;
    const Ranges& ranges_;
    std::set<std::pair<std::uint64_t, std::uint64_t>> quotients_; ///< the operands of the block's divisions
};

} // namespace

Change lower_divisions(Context& context) {
    const auto divides = [](const Quad& quad) { return quad.op == Op::Div || quad.op == Op::Rem; };
    return has_quad(context.function, divides) ? DivisionLowerer(context).sweep() : Change::None;
}

} // namespace quadc::opt
