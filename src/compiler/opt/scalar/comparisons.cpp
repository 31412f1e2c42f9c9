// Peephole optimisation of the tests in comparisons and branches. A test of a comparison's 0 or 1 becomes that
// comparison, and arithmetic that was done only to be compared with a constant is done on the constant instead.
//
// The rewrite is legal when the new test agrees with the old one for all values. Addition and negation can wrap, so
// they are undone only in tests for equality. A division is undone only in a signed test, for a positive constant
// divisor, and if the new bound is an integer of 32 bits. A float may be NaN, so an ordered test of floats is never
// negated, and a float is not taken to equal itself. Arithmetic is not undone across a timer call.
#include "ir/evaluate.h"
#include "opt/passes.h"
#include "opt/rewriter.h"

namespace quadc::opt {
namespace {

class ComparisonSimplifier : public Rewriter {
public:
    using Rewriter::Rewriter;

private:
    bool may_improve(const Quad& quad) const final { return quad.op == Op::Compare || quad.op == Op::Branch; }

    Operand improve(Quad& quad) override {
        if (!may_improve(quad)) {
            return {};
        }
        while (quad.type == Type::I32 && step(quad)) {
        }
        const bool compares_itself = quad.arg1 == quad.arg2 && quad.type != Type::F32;
        if (!compares_itself) {
            return {};
        }
        const bool holds = ir::holds(quad.relation, 0, 0);
        if (quad.op == Op::Compare) {
            return constant(holds ? 1 : 0);
        }
        decide_branch(quad, holds);
        return {};
    }

    static bool set_test(Quad& test, Operand left, Relation relation, Operand right) {
        test.arg1 = left;
        test.relation = relation;
        test.arg2 = right;
        return true;
    }

    /// Makes one improvement, if there is any.
    bool step(Quad& test) {
        if (test.arg1.is_int()) {
            return !test.arg2.is_int() && set_test(test, test.arg2, ir::swapped(test.relation), test.arg1);
        }
        if (!test.arg2.is_int()) {
            return false;
        }
        const Quad source = definitions_.of(test.arg1);
        if (source.op == Op::Compare) {
            return take_over(test, source);
        }
        if (is_equality(test.relation)) {
            return test_low_bits(test, source) || undo_arithmetic(test, source);
        }
        return !ir::is_unsigned(test.relation) && (undo_division(test, source) || prefer_zero(test));
    }

    bool take_over(Quad& test, const Quad& source) {
        const bool holds_for_one = ir::holds(test.relation, 1, test.arg2.int_value());
        if (holds_for_one == ir::holds(test.relation, 0, test.arg2.int_value())) {
            return set_test(test, constant(0), holds_for_one ? Relation::Equal : Relation::NotEqual, constant(0));
        }
        // A value from outside the loop is cheaper to keep than to compute again.
        if (context_.flow().depth(definitions_.block(test.arg1)) < context_.flow().depth(block_)) {
            return false;
        }
        Relation relation = holds_for_one ? source.relation : ir::negated(source.relation);
        if (!holds_for_one && source.type == Type::F32 && !is_equality(relation)) {
            if (test.op != Op::Branch) {
                return false; // NaN fails both a relation and its opposite
            }
            relation = source.relation;
            std::swap(function_.blocks[block_].targets[0], function_.blocks[block_].targets[1]);
            change_ = Change::Flow;
        }
        test.type = source.type;
        return set_test(test, source.arg1, relation, source.arg2);
    }

    /// A remainder by a power of two is determined by the low bits and, unless it is zero, the sign.
    bool test_low_bits(Quad& test, const Quad& source) {
        const std::int32_t wanted = test.arg2.int_value();
        if (source.op != Op::Rem || !source.arg2.is_int() || exact_log2(source.arg2.int_value()) < 0 ||
            !context_.costs.has_bit_operations || wanted < 0 ||
            !(wanted == 0 ? is_timed_alike(test.arg1) : may_absorb(test.arg1))) {
            return false;
        }
        const std::int32_t mask = (source.arg2.int_value() - 1) | (wanted == 0 ? 0 : INT32_MIN);
        return set_test(test, make(Op::And, source.arg1, constant(mask)), test.relation, test.arg2);
    }

    bool undo_arithmetic(Quad& test, const Quad& source) {
        const bool adds_constant = source.op == Op::Add && source.arg2.is_int();
        const bool tests_difference = (source.op == Op::Sub || source.op == Op::Xor) && test.arg2.is_int(0);
        if (!(adds_constant || tests_difference || source.op == Op::Neg) || !may_absorb(test.arg1)) {
            return false;
        }
        if (tests_difference) {
            return set_test(test, source.arg1, test.relation, source.arg2);
        }
        return set_test(test, source.arg1, test.relation,
                        adds_constant ? subtract(test.arg2, source.arg2) : make(Op::Neg, test.arg2));
    }

    /// `x / d >= k` says that x is at least the first number with the quotient k.
    bool undo_division(Quad& test, const Quad& source) {
        if (source.op != Op::Div || !source.arg2.is_int() || source.arg2.int_value() <= 0 || !may_absorb(test.arg1)) {
            return false;
        }
        const bool is_upward = test.relation == Relation::Greater || test.relation == Relation::GreaterOrEqual;
        const bool is_past = test.relation == Relation::Greater || test.relation == Relation::LessOrEqual;
        const std::int64_t quotient = std::int64_t{test.arg2.int_value()} + (is_past ? 1 : 0);
        const std::int64_t divisor = source.arg2.int_value();
        const std::int64_t first = quotient > 0 ? quotient * divisor : (quotient - 1) * divisor + 1;
        return first == wrapped(first) &&
               set_test(test, source.arg1, is_upward ? Relation::GreaterOrEqual : Relation::Less, constant(first));
    }

    /// Every target can compare with zero without loading a constant.
    static bool prefer_zero(Quad& test) {
        using enum Relation;
        if (test.arg2.is_int(1) && (test.relation == Less || test.relation == GreaterOrEqual)) {
            return set_test(test, test.arg1, test.relation == Less ? LessOrEqual : Greater, constant(0));
        }
        if (test.arg2.is_int(-1) && (test.relation == Greater || test.relation == LessOrEqual)) {
            return set_test(test, test.arg1, test.relation == Greater ? GreaterOrEqual : Less, constant(0));
        }
        return false;
    }
};

} // namespace

Change simplify_comparisons(Context& context) {
    return context.keeping_definitions(ComparisonSimplifier(context).sweep());
}

} // namespace quadc::opt
