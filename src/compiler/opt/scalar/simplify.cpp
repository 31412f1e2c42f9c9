// Algebraic simplification: peephole rules on SSA form, with copy propagation and constant folding. It also produces
// the canonical forms that other passes look for: a constant stands on the right, `x - c` is `x + -c`, and a sum's
// constant is added last.
//
// The rewrite is legal when it is an identity for all values. Integers wrap, so the laws of a ring hold for addition
// and multiplication. The rules for division apply only to constant divisors other than 0 and the least integer, or
// reuse a division that has already run. The only rule for floats is exact. A load is folded only from a constant
// object. An operation replaces a phi only if every predecessor has computed it and none is a later block. A rule that
// takes over the work of another quadruple does not reach across a timer call.
#include "opt/passes.h"
#include "opt/rewriter.h"

namespace quadc::opt {
namespace {

class Simplifier : public Rewriter {
public:
    using Rewriter::Rewriter;

private:
    /// A value seen as `base + offset`.
    struct Displaced {
        Operand base;
        std::int64_t offset = 0;
    };

    Operand improve(Quad& quad) override {
        if (ir::is_commutative(quad.op) && quad.arg1.is_number() && !quad.arg2.is_number()) {
            return make(quad);
        }
        switch (quad.op) {
        case Op::Phi: return simplify_phi(quad);
        case Op::Select: return simplify_select(quad);
        case Op::Address:
        case Op::Load:
        case Op::Store: return simplify_access(quad);
        default: break;
        }
        if (quad.type != Type::I32) {
            return quad.type == Type::F32 ? simplify_float(quad) : Operand();
        }
        switch (quad.op) {
        case Op::Add: return simplify_sum(quad.arg1, quad.arg2);
        case Op::Sub: return simplify_difference(quad.arg1, quad.arg2);
        case Op::Neg: return simplify_negation(definitions_.of(quad.arg1));
        case Op::Mul: return simplify_product(quad.arg1, quad.arg2);
        case Op::Div:
        case Op::Rem: return simplify_division(quad);
        case Op::And:
        case Op::Or:
        case Op::Xor: return simplify_bitwise(quad);
        case Op::Shl:
        case Op::Shr:
        case Op::ShrLogical: return simplify_shift(quad);
        default: return {};
        }
    }

    Operand simplify_phi(const Quad& phi) {
        Operand only;
        for (const PhiInput& input : function_.phi_inputs(phi)) {
            if (input.value != phi.result && input.value != only) {
                if (!only.is_none()) {
                    return merge_equal_inputs(phi);
                }
                only = input.value;
            }
        }
        return only;
    }

    /// An expression that every predecessor computes, such as the `i + 1` before each `continue`, moves to the join.
    Operand merge_equal_inputs(const Quad& phi) {
        const Quad first = definitions_.of(function_.phi_inputs(phi).front().value);
        const auto is_alike = [&](const PhiInput& input) {
            const Quad other = definitions_.of(input.value);
            return input.from < block_ && other.op == first.op && other.type == first.type &&
                   other.arg1 == first.arg1 && other.arg2 == first.arg2 && other.relation == first.relation &&
                   is_timed_alike(input.value);
        };
        if (!ir::is_pure(first.op) || !std::ranges::all_of(function_.phi_inputs(phi), is_alike)) {
            return {};
        }
        const bool is_cheap = first.op == Op::Add || first.op == Op::Address;
        const auto becomes_dead = [&](const PhiInput& input) { return may_absorb(input.value); };
        return is_cheap || std::ranges::all_of(function_.phi_inputs(phi), becomes_dead) ? make(first) : Operand();
    }

    Operand simplify_select(const Quad& select) const {
        const std::vector<Operand>& choices = function_.arguments(select);
        if (select.arg1.is_int() || choices[0] == choices[1]) {
            return choices[select.arg1.is_int(0) ? 1 : 0];
        }
        return {};
    }

    Operand simplify_access(Quad& quad) {
        const Quad inner = definitions_.of(quad.arg1);
        if (inner.op == Op::Address && inner.type == quad.type && inner.arg2.is_int() && quad.arg2.is_int() &&
            (!inner.arg1.is_temp() ||
             fits_offset(std::int64_t{inner.arg2.int_value()} + quad.arg2.int_value(), context_.costs))) {
            quad.arg1 = inner.arg1;
            quad.arg2 = add(inner.arg2, quad.arg2);
        }
        if (quad.op != Op::Load || !quad.arg1.is_global()) {
            return {};
        }
        const ir::Global& global = context_.program.module.globals[quad.arg1.global()];
        const bool is_known =
            global.is_constant && global.element == quad.type && (quad.arg2.is_int() || global.initial.empty());
        return is_known ? initial_value(global, quad.arg2.int_value()) : Operand();
    }

    /// Dividing by a power of two is the same as multiplying by its reciprocal, which is exact.
    Operand simplify_float(const Quad& quad) {
        constexpr std::uint32_t fraction_bits = 0x7FFFFF;
        const std::uint32_t exponent = quad.arg2.bits() >> 23 & 0xFF;
        if (quad.op == Op::Div && quad.arg2.is_float() && (quad.arg2.bits() & fraction_bits) == 0 && exponent > 0 &&
            exponent < 254) {
            return make({Op::Mul, Type::F32, quad.arg1, Operand::real(1 / quad.arg2.float_value())});
        }
        return {};
    }

    Displaced displaced(Operand value) const {
        const auto sum = definitions_.with_constant(value, Op::Add);
        return sum ? Displaced{sum->arg1, sum->arg2.int_value()} : Displaced{value};
    }

    /// The same, but only if the addition would then be dead, and was not placed in another block on purpose.
    Displaced detachable(Operand value) const {
        const Displaced parts = displaced(value);
        return parts.offset != 0 && definitions_.block(value) == block_ && may_absorb(value) ? parts : Displaced{value};
    }

    Operand move_constants_out(Op op, Operand left, Operand right) {
        const Displaced first = detachable(left);
        const Displaced second = detachable(right);
        if (first.offset == 0 && second.offset == 0) {
            return {};
        }
        const std::int64_t offset = op == Op::Add ? first.offset + second.offset : first.offset - second.offset;
        return add(make(op, first.base, second.base), constant(offset));
    }

    Operand simplify_sum(Operand left, Operand right) {
        const Quad first = definitions_.of(left);
        const Quad second = definitions_.of(right);
        if (right.is_int()) {
            if (first.op == Op::Add && first.arg2.is_int()) {
                return add(first.arg1, add(first.arg2, right));
            }
            if (first.op == Op::Sub && first.arg1.is_int()) {
                return subtract(add(first.arg1, right), first.arg2);
            }
            return {};
        }
        if (first.op == Op::Neg || second.op == Op::Neg) {
            return second.op == Op::Neg ? subtract(left, second.arg1) : subtract(right, first.arg1);
        }
        if (first.op == Op::Sub && first.arg2 == right) {
            return first.arg1;
        }
        if (second.op == Op::Sub && second.arg2 == left) {
            return second.arg1;
        }
        return left == right ? Operand() : move_constants_out(Op::Add, left, right);
    }

    Operand simplify_difference(Operand left, Operand right) {
        if (right.is_int()) {
            return add(left, make(Op::Neg, right));
        }
        if (left.is_int(0)) {
            return make(Op::Neg, right);
        }
        const Quad first = definitions_.of(left);
        const Quad second = definitions_.of(right);
        if (displaced(left).base == displaced(right).base) {
            return constant(displaced(left).offset - displaced(right).offset);
        }
        if (left.is_int() && second.op == Op::Add && second.arg2.is_int()) {
            return subtract(subtract(left, second.arg2), second.arg1);
        }
        if (first.op == Op::Add && (first.arg1 == right || first.arg2 == right)) {
            return first.arg1 == right ? first.arg2 : first.arg1;
        }
        if (second.op == Op::Neg) {
            return add(left, second.arg1);
        }
        if (second.op == Op::Sub && second.arg1 == left) {
            return second.arg2;
        }
        if (const Operand divisor = divisor_undone_by(second, left); !divisor.is_none()) {
            return make(Op::Rem, left, divisor);
        }
        return move_constants_out(Op::Sub, left, right);
    }

    /// The y for which the quadruple is `dividend / y * y`, unless the quotient has other uses: a remainder would then
    /// divide a second time.
    Operand divisor_undone_by(const Quad& product, Operand dividend) const {
        const auto divides = [&](Operand quotient, Operand divisor) {
            const Quad division = definitions_.of(quotient);
            return division.op == Op::Div && division.arg1 == dividend && division.arg2 == divisor &&
                   may_absorb(quotient);
        };
        if (product.op != Op::Mul) {
            return {};
        }
        return divides(product.arg1, product.arg2)   ? product.arg2
               : divides(product.arg2, product.arg1) ? product.arg1
                                                     : Operand();
    }

    Operand simplify_negation(const Quad& inner) {
        if (inner.op == Op::Neg) {
            return inner.arg1;
        }
        return inner.op == Op::Sub && may_absorb(inner.result) ? subtract(inner.arg2, inner.arg1) : Operand();
    }

    Operand simplify_product(Operand left, Operand right) {
        if (!right.is_int()) {
            return {};
        }
        if (right.is_int(-1)) {
            return make(Op::Neg, left);
        }
        if (const auto inner = definitions_.with_constant(left, Op::Mul)) {
            return multiply(inner->arg1, multiply(inner->arg2, right));
        }
        const Displaced parts = detachable(left);
        return parts.offset == 0 ? Operand()
                                 : add(multiply(parts.base, right), constant(parts.offset * right.int_value()));
    }

    Operand simplify_division(const Quad& quad) {
        if (!quad.arg2.is_int() || quad.arg2.is_int(0) || quad.arg2.is_int(INT32_MIN)) {
            return {};
        }
        const std::int64_t divisor = quad.arg2.int_value();
        if (divisor < 0) {
            const Operand by_magnitude = make(quad.op, quad.arg1, constant(-divisor));
            return quad.op == Op::Div ? make(Op::Neg, by_magnitude) : by_magnitude;
        }
        const auto inner = definitions_.with_constant(quad.arg1, quad.op);
        const std::int64_t inner_divisor = inner ? inner->arg2.int_value() : 0;
        if (inner_divisor <= 0) {
            return {};
        }
        if (quad.op == Op::Rem) {
            return inner_divisor % divisor == 0 ? make(Op::Rem, inner->arg1, quad.arg2) : Operand();
        }
        if (inner_divisor * divisor > std::int64_t{INT32_MAX} + 1) {
            return constant(0);
        }
        const bool merges = inner_divisor * divisor <= INT32_MAX && may_absorb(quad.arg1);
        return merges ? make(Op::Div, inner->arg1, constant(inner_divisor * divisor)) : Operand();
    }

    Operand simplify_bitwise(const Quad& quad) {
        if (quad.arg1 == quad.arg2) {
            return quad.op == Op::Xor ? constant(0) : quad.arg1;
        }
        // A product is odd exactly if both its factors are.
        if (const Quad product = definitions_.of(quad.arg1);
            quad.op == Op::And && quad.arg2.is_int(1) && product.op == Op::Mul && may_absorb(quad.arg1)) {
            return make(Op::And, make(Op::And, product.arg1, quad.arg2), product.arg2);
        }
        const auto inner = definitions_.with_constant(quad.arg1, quad.op);
        return inner && quad.arg2.is_int() ? make(quad.op, inner->arg1, make(quad.op, inner->arg2, quad.arg2))
                                           : Operand();
    }

    Operand simplify_shift(const Quad& quad) {
        const auto inner = definitions_.with_constant(quad.arg1, quad.op);
        if (!inner || !quad.arg2.is_int() || !may_absorb(quad.arg1)) {
            return {};
        }
        const int count = (inner->arg2.int_value() & 31) + (quad.arg2.int_value() & 31);
        return count < 32 || quad.op == Op::Shr ? shift(quad.op, inner->arg1, std::min(count, 31)) : constant(0);
    }
};

} // namespace

Change simplify(Context& context) {
    return context.keeping_definitions(Simplifier(context).sweep());
}

} // namespace quadc::opt
