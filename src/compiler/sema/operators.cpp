// The types of operators. As in C, a char is widened to int, and an int beside a float becomes a float.
#include "sema/expressions.h"

#include <utility>

namespace quadc::sema {
namespace {

using lang::Binary;
using lang::OperatorKind;
using lang::Unary;

/// Of two numbers.
TypeId common_type(TypeId left, TypeId right) {
    return left == lang::float_type || right == lang::float_type ? lang::float_type : lang::int_type;
}

} // namespace

TypeId ExpressionChecker::truth_type() const {
    return context_.dialect.demands(Rule::BooleanTests) ? lang::bool_type : lang::int_type;
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Prefix& prefix) {
    Expr& operand = tree_[prefix.operand];
    const Range sign{expr.range.begin, expr.range.begin + 1};
    if (prefix.op == Unary::Not) {
        const bool was_in_condition = std::exchange(is_in_condition_, true);
        if (!was_in_condition) {
            context_.demand(Feature::NotAnywhere, sign, messages::no_not_here);
        }
        test(operand);
        is_in_condition_ = was_in_condition;
        return truth_type();
    }
    const bool is_of_pointers = prefix.op == Unary::AddressOf || prefix.op == Unary::Dereference;
    if (is_of_pointers && !context_.demand(Feature::Pointers, sign, messages::no_pointers)) {
        return lang::error_type;
    }
    if (prefix.op == Unary::AddressOf) {
        return address_of(operand);
    }
    const TypeId type = value(operand);
    if (prefix.op == Unary::Dereference && tree_.types.is_pointer(type)) {
        return tree_.types[type].element;
    }
    const Binary like = prefix.op == Unary::Complement ? Binary::BitXor : Binary::Subtract;
    if (const TypeId promoted = operand_type(like, type, type); promoted && !is_of_pointers) {
        convert(operand, type, promoted);
        return operand.type;
    }
    if (type != lang::error_type) {
        diagnostics_.error(sign, messages::bad_operand, spelling(prefix.op), context_.describe(type));
    }
    return lang::error_type;
}

TypeId ExpressionChecker::address_of(Expr& operand) {
    const TypeId type = check(operand);
    if (type == lang::error_type) {
        return type;
    }
    if (tree_.types.is_aggregate(type) || !take_address(operand)) {
        diagnostics_.error(operand.range, messages::no_address);
        return lang::error_type;
    }
    return tree_.types.pointer_to(type);
}

/// False unless the expression is an l-value that may be changed.
bool ExpressionChecker::take_address(Expr& expr) {
    const Symbol* root = root_symbol(expr);
    if (!is_lvalue(expr) || (root != nullptr && root->kind == SymbolKind::Constant)) {
        return false;
    }
    if (const auto* variable = expr.as<ast::Variable>()) {
        tree_[variable->symbol].is_address_taken = true;
    }
    return true;
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Chain& chain) {
    const ast::Step& first_step = tree_[chain.steps.first];
    const bool is_test = lang::is_test(first_step.op);
    const bool is_at_top = &expr == top_of_condition_ && !expr.is_parenthesised;
    if (is_test && !is_at_top && !context_.dialect.allows(Feature::ComparisonsAnywhere)) {
        diagnostics_.error(first_step.range, messages::no_comparison_here, context_.dialect.name,
                           info(first_step.op).spelling);
    }
    const auto operand = [&](ast::ExprId id) -> Expr& {
        top_of_condition_ = is_test ? &tree_[id] : nullptr;
        return tree_[id];
    };

    if (info(first_step.op).kind == OperatorKind::Logical) {
        test(operand(chain.first));
        for (ast::Step& step : tree_.steps.in(chain.steps)) {
            test(operand(step.operand));
            step.type = truth_type();
        }
        return truth_type();
    }
    const TypeId first_type = value(operand(chain.first));
    TypeId type = first_type;
    for (ast::Step& step : tree_.steps.in(chain.steps)) {
        value(operand(step.operand));
        type = apply(type, step);
    }
    convert(tree_[chain.first], first_type, first_step.left_type);
    return type;
}

/// The type to which an arithmetic operator or a comparison converts both operands, or no id if it cannot take them.
TypeId ExpressionChecker::operand_type(Binary op, TypeId left, TypeId right) const {
    const bool is_comparison = info(op).kind == OperatorKind::Comparison;
    if (!context_.is_number(left) || !context_.is_number(right)) {
        const bool are_booleans = left == lang::bool_type && right == lang::bool_type;
        return are_booleans && is_comparison && context_.dialect.allows(Feature::Booleans) ? left : TypeId();
    }
    if (context_.dialect.demands(Rule::ExactTypes) && op != Binary::RealDivide) {
        const bool needs_integers = info(op).kind == OperatorKind::IntegerOnly;
        return left == right && !(needs_integers && left == lang::float_type) ? left : TypeId();
    }
    if (context_.dialect.demands(Rule::StrictConversions) && (left == lang::char_type || right == lang::char_type) &&
        !(is_comparison && left == right)) {
        return {};
    }
    const TypeId common = op == Binary::RealDivide ? lang::float_type : common_type(left, right);
    return info(op).kind == OperatorKind::IntegerOnly && common != lang::int_type ? TypeId() : common;
}

/// Types one step, whose operand has been checked.
TypeId ExpressionChecker::apply(TypeId left, ast::Step& step) {
    Expr& operand = tree_[step.operand];
    const TypeId right = operand.type;
    const OperatorKind kind = info(step.op).kind;
    step.left_type = left;
    step.type = lang::error_type;
    if (left == lang::error_type || right == lang::error_type) {
        return step.type;
    }
    if (const TypeId common = operand_type(step.op, left, right)) {
        step.left_type = common;
        step.type = kind == OperatorKind::Comparison ? truth_type() : common;
        convert(operand, right, common);
    } else {
        step.type = pointer_result(step.op, left, right);
    }
    if (step.type == lang::error_type) {
        diagnostics_.error(step.range, messages::bad_operands, context_.describe(left), context_.describe(right))
            .text += context_.cast_advice(left, right);
    }
    return step.type;
}

/// error_type where the operator does not take those operands.
TypeId ExpressionChecker::pointer_result(Binary op, TypeId left, TypeId right) const {
    if (op == Binary::Add && left == lang::int_type && tree_.types.is_pointer(right)) {
        return right;
    }
    if (!tree_.types.is_pointer(left)) {
        return lang::error_type;
    }
    if ((op == Binary::Add || op == Binary::Subtract) && right == lang::int_type) {
        return left;
    }
    if (left == right && (op == Binary::Equal || op == Binary::NotEqual)) {
        return truth_type();
    }
    return left == right && op == Binary::Subtract ? lang::int_type : lang::error_type;
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Conditional& conditional) {
    condition(tree_[conditional.test]);
    const TypeId if_true = value(tree_[conditional.if_true]);
    const TypeId if_false = value(tree_[conditional.if_false]);
    if (if_true == if_false) {
        return if_true;
    }
    if (const TypeId type = operand_type(Binary::Add, if_true, if_false)) {
        convert(tree_[conditional.if_true], if_true, type);
        convert(tree_[conditional.if_false], if_false, type);
        return type;
    }
    if (if_true != lang::error_type && if_false != lang::error_type) {
        diagnostics_.error(expr.range, messages::different_arms, context_.describe(if_true),
                           context_.describe(if_false));
    }
    return lang::error_type;
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Update& update) {
    const TypeId type = target(tree_[update.target]);
    ast::Step& step = tree_[update.step];
    value(tree_[step.operand]);
    const TypeId result = apply(type, step);
    if (!context_.is_assignable(result, type)) {
        diagnostics_.error(expr.range, messages::wrong_type, context_.describe(type), context_.describe(result));
    }
    return type;
}

} // namespace quadc::sema
