// The values of operators and conversions (Dragon book, sections 6.4 and 6.5.2). Each result gets a new temporary.
#include "lower/expressions.h"

#include "support/failure.h"

namespace quadc::lower {

Operand ExpressionLowerer::value(const Expr& expr) {
    if (types_.is_array(expr.type) && expr.as<ast::String>() == nullptr) {
        return content(expr);
    }
    return std::visit([&](const auto& node) { return value_of(expr, node); }, expr.node);
}

void ExpressionLowerer::discard(const Expr& expr) {
    if (types_.is_aggregate(expr.type)) {
        places(expr, {});
    } else if (const auto* node = expr.as<ast::Call>()) {
        call(expr, *node, ir::Type::Void);
    } else {
        value(expr);
    }
}

Operand ExpressionLowerer::value_of(const Expr&, const ast::Literal& literal) {
    return literal.value;
}

Operand ExpressionLowerer::value_of(const Expr&, const ast::String& string) {
    return program_.string(tree_.strings[string.text]);
}

Operand ExpressionLowerer::value_of(const Expr&, const ast::Braces&) {
    throw InternalError("a list has no value: analysis lays it out in cells");
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Prefix& prefix) {
    const Expr& inner = tree_[prefix.operand];
    if (prefix.op == lang::Unary::Dereference) {
        return content(expr);
    }
    if (prefix.op == lang::Unary::AddressOf) {
        return activation_.address(place(inner));
    }
    const Operand operand = value(inner);
    const ir::Type type = types_.in_register(inner.type);
    code_.at(expr.range.begin);
    switch (prefix.op) {
    case lang::Unary::Negate:
        if (inner.as<ast::Literal>() == nullptr) { // -2147483648 is no overflow
            checks_.arithmetic({Op::Neg, type, operand});
        }
        return wrapped(code_.folded({Op::Neg, type, operand}), expr.type);
    case lang::Unary::Not: return code_.compute({Op::Compare, type, operand, Operand::zero(type)});
    case lang::Unary::Complement:
        return wrapped(code_.compute({Op::Sub, type, Operand::integer(-1), operand}), expr.type);
    default: return operand;
    }
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Chain& chain) {
    if (info(tree_.operator_of(chain)).kind == lang::OperatorKind::Logical) {
        return truth_value(expr);
    }
    const auto [left, right] = operands_of_last_step(expr, chain);
    return apply(tree_[chain.steps.last], left, right);
}

/// Translates all of a chain but its last operator, which a condition makes a jump of.
std::pair<Operand, Operand> ExpressionLowerer::operands_of_last_step(const Expr& expr, const ast::Chain& chain) {
    checks_.bracket(Check::BeginOperands, expr);
    const ast::Step* step = &tree_[chain.steps.first];
    std::pair<Operand, Operand> operands = operands_of(expr, *step, value(tree_[chain.first]), tree_[chain.first].type);
    for (; step->next; step = &tree_[step->next]) {
        operands = operands_of(expr, tree_[step->next], apply(*step, operands.first, operands.second), step->type);
    }
    checks_.bracket(Check::EndOperands, expr);
    code_.at(step->range.begin);
    return operands;
}

std::pair<Operand, Operand> ExpressionLowerer::operands_of(const Expr& expr, const ast::Step& step, Operand left,
                                                           TypeId left_type) {
    const Expr& operand = tree_[step.operand];
    left = convert(left, left_type, step.left_type);
    left = operand.assigns ? snapshot(left) : left;
    checks_.bracket(Check::NextOperand, expr);
    const Operand right = value(operand);
    code_.at(step.range.begin);
    const lang::BinaryInfo& op = info(step.op);
    const bool is_equality = op.relation == ir::Relation::Equal || op.relation == ir::Relation::NotEqual;
    if (op.op == Op::Compare && !is_equality && step.left_type == lang::int_type) {
        checks_.add(lang::OpenPoint::WideComparisons, Check::Ordering, {left, right});
    }
    return {left, right};
}

Operand ExpressionLowerer::apply(const ast::Step& step, Operand left, Operand right) {
    const lang::BinaryInfo& op = info(step.op);
    if (op.op != Op::Compare && (types_.is_pointer(step.left_type) || types_.is_pointer(step.type))) {
        return apply_to_pointer(step, left, right);
    }
    const ir::Quad quad{
        .op = op.op, .type = types_.in_register(step.left_type), .arg1 = left, .arg2 = right, .relation = op.relation};
    checks_.arithmetic(quad);
    const Operand result = code_.compute(quad);
    return op.op == Op::Div || op.op == Op::Rem ? result : wrapped(result, step.type);
}

/// Where the language has arithmetic on chars, it is done on ints, and only the low 8 bits are kept.
Operand ExpressionLowerer::wrapped(Operand result, TypeId type) {
    return type == lang::char_type ? convert(result, lang::int_type, type) : result;
}

Operand ExpressionLowerer::apply_to_pointer(const ast::Step& step, Operand left, Operand right) {
    const bool is_on_left = types_.is_pointer(step.left_type);
    const ir::Type element = types_.in_memory(types_[is_on_left ? step.left_type : step.type].element);
    if (!types_.is_pointer(step.type)) {
        return code_.compute({Op::Distance, element, left, right});
    }
    if (step.op == lang::Binary::Subtract) {
        right = code_.folded({Op::Neg, ir::Type::I32, right});
    }
    return activation_.address(is_on_left ? Place{left, right, element} : Place{right, left, element});
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Cast& cast) {
    const Expr& inner = tree_[cast.operand];
    const Operand operand = value(inner);
    code_.at(expr.range.begin);
    if (lang::is_arithmetic(inner.type) && lang::is_arithmetic(expr.type)) {
        return convert(operand, inner.type, expr.type);
    }
    const ir::Type type = types_.in_register(expr.type);
    return types_.in_register(inner.type) == type ? operand : code_.compute({Op::Cast, type, operand});
}

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Convert& conversion) {
    const Operand operand = value(tree_[conversion.operand]);
    code_.at(expr.range.begin);
    return convert(operand, tree_[conversion.operand].type, expr.type);
}

/// A char is held as an int from 0 to 255, so widening one takes no quadruple.
Operand ExpressionLowerer::convert(Operand value, TypeId from, TypeId to) {
    if (from == to) {
        return value;
    }
    if (to == lang::bool_type) {
        const ir::Type type = types_.in_register(from);
        return code_.folded({.op = Op::Compare,
                             .type = type,
                             .arg1 = value,
                             .arg2 = Operand::zero(type),
                             .relation = ir::Relation::NotEqual});
    }
    if (to == lang::float_type) {
        return code_.folded({Op::IntToFloat, ir::Type::I32, value});
    }
    if (from == lang::float_type) {
        checks_.add(Check::Truncation, {value});
        value = code_.folded({Op::FloatToInt, ir::Type::I32, value});
    }
    if (to == lang::char_type) {
        checks_.add(lang::OpenPoint::CharacterRange, Check::Character, {value});
    }
    return to == lang::char_type ? code_.folded({Op::And, ir::Type::I32, value, Operand::integer(lang::char_mask)})
                                 : value;
}

/// A variable is its own operand. So in `x + (x = 1)` its value must be copied before the assignment changes it.
Operand ExpressionLowerer::snapshot(Operand value) {
    if (!value.is_temp() || !code_.function().temps[value.temp()].name) {
        return value;
    }
    return code_.compute({Op::Copy, code_.function().type_of(value), value});
}

} // namespace quadc::lower
