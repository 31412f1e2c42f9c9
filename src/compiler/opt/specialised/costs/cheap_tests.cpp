// Strength reduction of tests. Whether a number is a multiple of a constant is found with one multiplication. A machine
// that can only compare with zero subtracts first, and needs no check for overflow.
//
// The rewrite is legal when a remainder by a positive constant that is no power of two is compared with zero for
// equality, with no timer call between the two. A signed test of order becomes a subtraction only when value-range
// analysis proves that the difference cannot wrap.
#include "opt/costs/constant_division.h"
#include "opt/passes.h"
#include "opt/rewriter.h"

namespace quadc::opt {
namespace {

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
        } else if (is_equality(quad.relation) && quad.arg2.is_int(1) && context_.flow().depth(block_) == 0) {
            test_odd_and_positive(quad);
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

    void test_divisibility(Quad& test) {
        const auto remainder = definitions_.with_constant(test.arg1, Op::Rem);
        const std::int32_t divisor = remainder ? remainder->arg2.int_value() : 0;
        if (divisor <= 2 || exact_log2(divisor) > 0 || !may_absorb(test.arg1)) {
            return;
        }
        const MultipleTest multiple = build_multiple_test(*this, remainder->arg1, divisor);
        context_.program.remark(test.position, "tested for a multiple of {} without dividing", divisor);
        test.arg1 = multiple.rank;
        // Block layout takes `<u` for a range check, which usually passes, and most numbers are not multiples.
        test.relation = test.relation == Relation::Equal ? Relation::BelowOrEqual : Relation::Above;
        test.arg2 = add(multiple.count, constant(-1));
    }

    /// `x % 2 == 1` has become a test of the sign and the lowest bit. Outside a loop, its two constants cost more than
    /// `(x > 0) & x` does.
    void test_odd_and_positive(Quad& test) {
        const auto masked = definitions_.with_constant(test.arg1, Op::And);
        if (masked && masked->arg2.is_int(INT32_MIN + 1) && may_absorb(test.arg1)) {
            test.arg1 = make(Op::And, compare(Relation::Greater, masked->arg1, constant(0)), masked->arg1);
            test.relation = ir::negated(test.relation);
            test.arg2 = constant(0);
        }
    }

    const Ranges* ranges_; ///< only on a machine that compares by subtracting
};

} // namespace

Change cheapen_tests(Context& context) {
    const bool may_gain = context.costs.has_bit_operations || context.costs.ordered_branch > 0;
    return may_gain ? TestCheapener(context).sweep() : Change::None;
}

} // namespace quadc::opt
