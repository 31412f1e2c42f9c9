// Value-range propagation. It uses the interval in which each integer lies to decide comparisons, to drop masks and
// remainders that change nothing, and to divide by shifting.
//
// The rewrite is legal when the old and new quadruples agree for every value in the intervals that hold in the current
// block. A division is rewritten only if its divisor is positive, or its result is one known value. It becomes a shift
// only if the dividend is not negative or is a multiple of the divisor, and is applied to a product's factor only if
// the product cannot wrap.
#include "ir/evaluate.h"
#include "opt/passes.h"
#include "opt/rewriter.h"

namespace quadc::opt {
namespace {

class RangeSimplifier : public Rewriter {
public:
    explicit RangeSimplifier(Context& context) : Rewriter(context), ranges_(context.ranges()) {}

private:
    Interval range_of(Operand value) const { return ranges_.at(original(value), block_); }

    Operand improve(Quad& quad) override {
        if (quad.type != Type::I32 || quad.op == Op::Call || quad.op == Op::Store) {
            return {};
        }
        if (quad.op == Op::Compare || quad.op == Op::Branch) {
            return improve_test(quad);
        }
        if (!quad.defined()) {
            return {};
        }
        if (const Interval result = range_of(quad.result); result.is_single()) {
            return constant(result.low);
        }
        if (quad.op == Op::Select) {
            const auto is_true = ranges_.decide(quad.arg1, Relation::NotEqual, constant(0), block_);
            return is_true ? function_.arguments(quad)[*is_true ? 0 : 1] : Operand();
        }
        if (quad.op == Op::Div || quad.op == Op::Rem) {
            return improve_division(quad);
        }
        return quad.op == Op::And && quad.arg2.is_int() ? improve_mask(quad) : Operand();
    }

    Operand improve_test(Quad& test) {
        if (const auto holds = ranges_.decide(original(test.arg1), test.relation, original(test.arg2), block_)) {
            context_.program.remark(test.position, "test removed on a path where value ranges decide its result");
            if (test.op == Op::Compare) {
                return constant(*holds ? 1 : 0);
            }
            decide_branch(test, *holds);
            return {};
        }
        if (!test.arg2.is_int()) {
            return {};
        }
        // If only zero passes, or only zero fails, a comparison with zero is the cheapest test.
        const Interval left = range_of(test.arg1);
        const bool zero_passes = ir::holds(test.relation, 0, test.arg2.int_value());
        const Relation true_of_zero = zero_passes ? test.relation : ir::negated(test.relation);
        if (narrowed(left, true_of_zero, range_of(test.arg2)) == Interval{0, 0}) {
            test.relation = zero_passes ? Relation::Equal : Relation::NotEqual;
            test.arg2 = constant(0);
        }
        const bool is_itself = test.op == Op::Compare && test.relation == Relation::NotEqual && test.arg2.is_int(0);
        return is_itself && left.is_within(0, 1) ? test.arg1 : Operand();
    }

    Operand improve_mask(Quad& quad) {
        const Interval value = range_of(quad.arg1);
        if (value.is_empty() || value.low < 0) {
            return {};
        }
        const auto possible = wrapped(std::bit_ceil(static_cast<std::uint64_t>(value.high) + 1) - 1);
        const std::int32_t mask = quad.arg2.int_value();
        if ((mask & possible) == possible) {
            return quad.arg1;
        }
        if (mask < 0 && exact_log2(-std::int64_t{mask}) < 0) {
            quad.arg2 = constant(mask & possible);
        }
        return {};
    }

    Operand improve_division(const Quad& quad) {
        const Interval dividend = range_of(quad.arg1);
        const Interval divisor = range_of(quad.arg2);
        if (dividend.is_empty() || divisor.is_empty() || divisor.low <= 0) {
            return {};
        }
        if (dividend.magnitude() < divisor.low) {
            return quad.op == Op::Rem ? quad.arg1 : constant(0);
        }
        if (quad.op == Op::Div && dividend.low >= 0 && context_.costs.has_floor_division) {
            return make(Op::FloorDiv, quad.arg1, quad.arg2);
        }
        if (!divisor.is_single()) {
            return {};
        }
        // A product that does not wrap can be divided through its constant factor.
        if (const auto product = definitions_.with_constant(quad.arg1, Op::Mul);
            product && product->arg2.int_value() % divisor.low == 0 &&
            apply(Op::Mul, range_of(product->arg1), range_of(product->arg2)) != Interval()) {
            return quad.op == Op::Rem ? constant(0)
                                      : multiply(product->arg1, constant(product->arg2.int_value() / divisor.low));
        }
        const int power = exact_log2(divisor.low);
        if (power < 0 || !context_.costs.has_bit_operations ||
            (dividend.low < 0 && !ranges_.is_multiple_of(quad.arg1, wrapped(divisor.low), block_))) {
            return {};
        }
        return quad.op == Op::Div ? shift(Op::Shr, quad.arg1, power)
                                  : make(Op::And, quad.arg1, constant(divisor.low - 1));
    }

    const Ranges& ranges_;
};

} // namespace

Change use_value_ranges(Context& context) {
    return context.keeping_definitions(RangeSimplifier(context).sweep());
}

} // namespace quadc::opt
