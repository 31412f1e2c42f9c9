// Checks operators. Arithmetic is Java's, with its promotions; `==` on objects is a null-safe `equals`.
#include "nullcat/check/expression_checker.h"
#include "nullcat/check/literals.h"
#include "nullcat/messages.h"

namespace quadc::nullcat {
namespace {

Operation operation_spelled(std::string_view spelling) {
    constexpr std::string_view in_order[] = {"+", "-", "*", "/", "%", "==", "!=", "<", ">=", ">", "<="};
    return static_cast<Operation>(std::ranges::find(in_order, spelling) - std::begin(in_order));
}

} // namespace

/// Java's binary numeric promotion. Null unless both are numbers, boxed or not.
TypeRef ExpressionChecker::promoted(TypeRef left, TypeRef right) const {
    left = types_.unboxed(left);
    right = types_.unboxed(right);
    return left->is_numeric() && right->is_numeric() ? types_.basic(std::max({left->kind, right->kind, TypeKind::Int}))
                                                     : nullptr;
}

const Expr* ExpressionChecker::negation(NodeId node) {
    const NodeId operand_node = tree_.first(node);
    if (tree_.kind(operand_node) == NodeKind::IntLiteral || tree_.kind(operand_node) == NodeKind::LongLiteral) {
        return check_literal(file_, make_, operand_node, true);
    }
    const Expr* operand = value(operand_node);
    const TypeRef type = promoted(operand->type, operand->type);
    if (type == nullptr) {
        return operand->failed() ? operand
                                 : fail(tree_.range(node), messages::bad_operand, "-", to_string(operand->type));
    }
    return make_.expr({ExprKind::Negate, type, tree_.range(node), {make_.convert(operand, type)}});
}

const Expr* ExpressionChecker::logical_chain(NodeId node, ExprKind kind) {
    const std::span<const NodeId> parts = tree_.list(node);
    Exprs tests;
    for (std::size_t index = 0; index < parts.size(); index += 2) {
        tests.push_back(value_of_type(parts[index], types_.basic(TypeKind::Boolean)));
    }
    return make_.test(kind, tree_.range(node), std::move(tests));
}

const Expr* ExpressionChecker::arithmetic_chain(NodeId node) {
    const std::span<const NodeId> parts = tree_.list(node);
    const Expr* result = value(parts.front());
    Expr* concatenation = nullptr;
    for (std::size_t index = 1; index < parts.size(); index += 2) {
        const Expr* right = value(parts[index + 1]);
        const bool has_string = result->type == types_.string() || right->type == types_.string();
        if (tree_.word(parts[index]) != "+" || !has_string) {
            result = arithmetic(parts[index], result, right);
        } else if (result == concatenation) {
            concatenation->operands.push_back(right);
        } else {
            concatenation = make_.expr({ExprKind::Concatenate, types_.string(), tree_.range(node), {result, right}});
            result = concatenation;
        }
    }
    return result;
}

const Expr* ExpressionChecker::arithmetic(NodeId spelling, const Expr* left, const Expr* right) {
    if (left->failed() || right->failed()) {
        return left->failed() ? left : right;
    }
    const Range range = tree_.range(spelling);
    const TypeRef type = promoted(left->type, right->type);
    if (type == nullptr) {
        return fail(range, messages::bad_operands, tree_.word(spelling), to_string(left->type), to_string(right->type));
    }
    return make_.arithmetic(operation_spelled(tree_.word(spelling)), make_.convert(left, type),
                            make_.convert(right, type), range);
}

const Expr* ExpressionChecker::comparison(NodeId node) {
    const auto [left_node, right_node] = tree_.parts<2>(node);
    const Range range = tree_.place(node);
    const Expr* left = value(left_node);
    const Expr* right = value(right_node);
    if (left->failed() || right->failed()) {
        return make_.error(range);
    }
    const Operation operation = operation_spelled(tree_.word(node));
    const bool is_equality = operation == Operation::Equal || operation == Operation::NotEqual;
    const bool has_primitive = left->type->is_primitive() || right->type->is_primitive();
    const TypeRef boolean = types_.basic(TypeKind::Boolean);
    const bool are_booleans = types_.unboxed(left->type) == boolean && types_.unboxed(right->type) == boolean;

    const TypeRef by_value = is_equality && are_booleans ? boolean : promoted(left->type, right->type);
    if (by_value != nullptr && (has_primitive || !is_equality)) {
        return make_.compare(operation, make_.convert(left, by_value), make_.convert(right, by_value), range);
    }
    const bool can_box = classes_.is_subtype(types_.boxed(left->type), right->type) ||
                         classes_.is_subtype(types_.boxed(right->type), left->type);
    if (!is_equality || (has_primitive && !can_box)) {
        return fail(range, messages::bad_operands, tree_.word(node), to_string(left->type), to_string(right->type));
    }
    const Expr* equal = object_equality(left, right, range);
    return operation == Operation::Equal ? equal : make_.test(ExprKind::Not, range, {equal});
}

const Expr* ExpressionChecker::object_equality(const Expr* left, const Expr* right, Range range) {
    if (left->is_constant(TypeKind::Null) || right->is_constant(TypeKind::Null)) {
        return make_.test(ExprKind::IsNull, range, {left->is_constant(TypeKind::Null) ? right : left});
    }
    // Objects of unrelated classes may be equal, as two kinds of list are, but a string or a box equals only its like.
    const auto is_plain = [&](TypeRef type) { return type == types_.string() || types_.unboxed(type) != type; };
    if ((is_plain(left->type) || is_plain(right->type)) &&
        !classes_.may_overlap(types_.boxed(left->type), types_.boxed(right->type))) {
        file_.diagnostics().warning(range, messages::never_equal, to_string(left->type), to_string(right->type));
    }
    return make_.library_call(ExprKind::CallStatic,
                              {"java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z"},
                              types_.basic(TypeKind::Boolean),
                              {make_.convert(left, types_.object()), make_.convert(right, types_.object())}, range);
}

} // namespace quadc::nullcat
