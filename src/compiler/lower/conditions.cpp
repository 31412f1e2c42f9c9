// Boolean expressions as jumping code, with short-circuit evaluation (Dragon book, sections 6.6.2 and 6.7.2). The code
// of a condition never falls through: every way out of it is a jump on its true list or its false list.
#include "lower/expressions.h"

namespace quadc::lower {

Exits ExpressionLowerer::condition(const Expr& expr) {
    if (const auto* prefix = expr.as<ast::Prefix>(); prefix != nullptr && prefix->op == lang::Unary::Not) {
        return code_.negate(condition(tree_[prefix->operand]), expr.range.begin);
    }
    if (const auto* chain = expr.as<ast::Chain>(); chain != nullptr && lang::is_test(tree_.operator_of(*chain))) {
        const ast::Step& last = tree_[chain->steps.last];
        if (info(last.op).kind == lang::OperatorKind::Logical) {
            return checks_.refuses(lang::OpenPoint::ShortCircuits) ? without_short_circuit(expr, *chain)
                                                                   : short_circuit(*chain);
        }
        const auto [left, right] = operands_of_last_step(expr, *chain);
        return code_.branch(info(last.op).relation, types_.in_register(last.left_type), left, right);
    }
    const Operand tested = value(expr);
    code_.at(expr.range.begin);
    if (tested.is_int()) {
        return tested.is_int(0) ? Exits{.if_false = code_.jump("false")} : Exits{.if_true = code_.jump("true")};
    }
    const ir::Type type = types_.in_register(expr.type);
    return code_.branch(ir::Relation::NotEqual, type, tested, Operand::zero(type));
}

/// In `a && b`, a's true list goes to b, and the false lists join. In `a || b` it is the other way round.
Exits ExpressionLowerer::short_circuit(const ast::Chain& chain) {
    Exits left = condition(tree_[chain.first]);
    for (const ast::Step& step : tree_.steps.in(chain.steps)) {
        if (step.op == lang::Binary::And) {
            code_.backpatch_here("true", left.if_true);
            const Exits right = condition(tree_[step.operand]);
            left = {right.if_true, code_.merge("false", left.if_false, right.if_false)};
        } else {
            code_.backpatch_here("false", left.if_false);
            const Exits right = condition(tree_[step.operand]);
            left = {code_.merge("true", left.if_true, right.if_true), right.if_false};
        }
    }
    return left;
}

/// For `run --check`, in a language that lets a compiler evaluate every operand, and in any order.
Exits ExpressionLowerer::without_short_circuit(const Expr& expr, const ast::Chain& chain) {
    checks_.bracket(Check::BeginOperands, expr);
    Operand left = truth_value(tree_[chain.first]);
    for (const ast::Step& step : tree_.steps.in(chain.steps)) {
        const bool is_and = step.op == lang::Binary::And;
        checks_.bracket(Check::NextOperand, expr);
        checks_.add(Check::BeginRight,
                    {code_.compute({Op::Compare, ir::Type::I32, left, Operand::integer(is_and ? 0 : 1)})});
        const Operand right = truth_value(tree_[step.operand]);
        code_.at(step.range.begin);
        checks_.add(Check::EndRight);
        left = code_.compute({is_and ? Op::And : Op::Or, ir::Type::I32, left, right});
    }
    checks_.bracket(Check::EndOperands, expr);
    return code_.branch(ir::Relation::NotEqual, ir::Type::I32, left, Operand::integer(0));
}

/// 1 or 0, by jumping to an assignment of one or the other.
Operand ExpressionLowerer::truth_value(const Expr& expr) {
    const Exits exits = condition(expr);
    const Place result{code_.function().add_temp(ir::Type::I32)};
    code_.backpatch_here("true", exits.if_true);
    activation_.store(result, Operand::integer(1));
    const JumpList done = code_.jump("next");
    code_.backpatch_here("false", exits.if_false);
    activation_.store(result, Operand::integer(0));
    code_.backpatch_here("next", done);
    return result.base;
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Conditional& conditional) {
    const Exits exits = condition(tree_[conditional.test]);
    const ir::Type type = types_.in_register(expr.type);
    const Place result{code_.function().add_temp(type), {}, type};
    code_.backpatch_here("true", exits.if_true);
    activation_.store(result, value(tree_[conditional.if_true]));
    const JumpList done = code_.jump("next");
    code_.backpatch_here("false", exits.if_false);
    activation_.store(result, value(tree_[conditional.if_false]));
    code_.backpatch_here("next", done);
    return result.base;
}

/// The chosen aggregate is copied, so that the result has one place whichever way the test goes.
Places ExpressionLowerer::choose_whole(const Expr& expr, const ast::Conditional& conditional) {
    const Places result = activation_.allocate_unnamed(expr.type, "choice");
    const Exits exits = condition(tree_[conditional.test]);
    code_.backpatch_here("true", exits.if_true);
    copy_into(result, expr.type, tree_[conditional.if_true]);
    const JumpList done = code_.jump("next");
    code_.backpatch_here("false", exits.if_false);
    copy_into(result, expr.type, tree_[conditional.if_false]);
    code_.backpatch_here("next", done);
    return result;
}

} // namespace quadc::lower
