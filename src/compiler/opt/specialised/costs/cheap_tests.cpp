// Asks a question in the way that is cheapest on the target. Whether a constant divides a number is found with one
// multiplication; and a machine that can only compare with zero subtracts first, where that cannot overflow.
#include "opt/passes.h"
#include "opt/rewriter.h"

namespace quadc::opt {
namespace {

/// The y for which `odd * y` is 1 modulo 2^32, by Newton's iteration, which doubles the correct bits each time.
std::uint32_t inverse_of(std::uint32_t odd) {
    std::uint32_t inverse = odd;
    while (odd * inverse != 1) {
        inverse *= 2 - odd * inverse;
    }
    return inverse;
}

class TestCheapener : public Rewriter {
public:
    explicit TestCheapener(Context& context)
        : Rewriter(context), ranges_(context.costs.has_bit_operations ? nullptr : &context.ranges()) {}

private:
    Operand improve(Quad& quad) override {
        if ((quad.op != Op::Branch && quad.op != Op::Compare) || quad.type != Type::I32) {
            return {};
        }
        if (ranges_ != nullptr) {
            compare_with_zero(quad);
        } else if (is_equality(quad.relation) && quad.arg2.is_int(0)) {
            test_divisibility(quad);
        }
        return {};
    }

    void compare_with_zero(Quad& test) {
        if (!is_equality(test.relation) && !ir::is_unsigned(test.relation) && !test.arg2.is_int(0) &&
            apply(Op::Sub, ranges_->at(test.arg1, block_), ranges_->at(test.arg2, block_)) != Interval()) {
            test.arg1 = test.arg2.is_int() ? add(test.arg1, make(Op::Neg, test.arg2)) : subtract(test.arg1, test.arg2);
            test.arg2 = constant(0);
        }
    }

    /// Multiplying by an odd divisor's inverse takes its multiples to their quotients, and so all other numbers
    /// elsewhere. For an even divisor the low bits must be zero too, which a rotation brings into the same test.
    void test_divisibility(Quad& test) {
        const auto remainder = definitions_.with_constant(test.arg1, Op::Rem);
        const std::int32_t divisor = remainder ? remainder->arg2.int_value() : 0;
        if (divisor <= 2 || exact_log2(divisor) > 0 || !may_absorb(test.arg1)) {
            return;
        }
        const int zeros = std::countr_zero(static_cast<std::uint32_t>(divisor));
        const std::int64_t greatest = INT32_MAX / divisor; // of the quotients; the least is its negation
        const Operand product = multiply(remainder->arg1, constant(inverse_of(divisor >> zeros)));
        Operand rank = add(product, constant(greatest << zeros));
        if (zeros > 0) {
            rank = make(Op::Or, shift(Op::ShrLogical, rank, zeros), shift(Op::Shl, rank, 32 - zeros));
        }
        context_.program.remark(test.position, "tested for a multiple of {} without dividing", divisor);
        test.arg1 = rank;
        test.relation = test.relation == Relation::Equal ? Relation::Below : Relation::AboveOrEqual;
        test.arg2 = constant(2 * greatest + 1);
    }

    const Ranges* ranges_; ///< only on a machine that compares by subtracting
};

} // namespace

Change cheapen_tests(Context& context) {
    return TestCheapener(context).sweep();
}

} // namespace quadc::opt
