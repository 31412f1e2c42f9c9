// The expression checker's entry points, arrays, `as` and `is`.
#include "nullcat/check/expression_checker.h"
#include "nullcat/check/literals.h"
#include "nullcat/messages.h"
#include "support/lists.h"

namespace quadc::nullcat {

const Expr* ExpressionChecker::expression(NodeId node, TypeRef wanted) {
    ++depth_;
    const Expr* result = dispatch(node, wanted);
    --depth_;
    file_.record_type(node, result->type);
    return result;
}

const Expr* ExpressionChecker::dispatch(NodeId node, TypeRef wanted) {
    const Range range = tree_.range(node);
    switch (tree_.kind(node)) {
    case NodeKind::Or: return logical_chain(node, ExprKind::Or);
    case NodeKind::And: return logical_chain(node, ExprKind::And);
    case NodeKind::Comparison: return comparison(node);
    case NodeKind::As: return cast(node);
    case NodeKind::Is: return instance_test(node);
    case NodeKind::Sum:
    case NodeKind::Product: return arithmetic_chain(node);
    case NodeKind::Negate: return negation(node);
    case NodeKind::Not:
        return make_.test(ExprKind::Not, range, {value_of_type(tree_.first(node), types_.basic(TypeKind::Boolean))});
    case NodeKind::Postfix: return postfix(node, wanted);
    case NodeKind::Call: return function_call(node, wanted);
    case NodeKind::SuperCall: return super_call(node, wanted);
    case NodeKind::New: return new_object(node);
    case NodeKind::ArrayLiteral: return array_literal(node, wanted);
    case NodeKind::Parentheses: return expression(tree_.first(node), wanted);
    case NodeKind::Name: return as_value(simple_name_meaning(node));
    case NodeKind::This: return setting_ == Setting::Object ? self(range) : lacks_this(range, "this");
    default: return check_literal(file_, make_, node);
    }
}

const Expr* ExpressionChecker::lacks_this(Range range, std::string_view word) {
    return fail(range, messages::no_this, word,
                setting_ == Setting::TopLevel ? "outside a class" : "until the superclass's constructor has run");
}

const Expr* ExpressionChecker::value(NodeId node, TypeRef wanted) {
    const Expr* result = expression(node, wanted);
    return result->type->is(TypeKind::Void) ? fail(result->range, messages::no_value) : result;
}

const Expr* ExpressionChecker::value_of_type(NodeId node, TypeRef type) {
    const Expr* result = value(node, type);
    if (is_assignable_value(classes_, *result, type)) {
        return make_.convert(result, type);
    }
    const bool is_downcast =
        types_.unboxed(result->type)->is_numeric()
            ? type->is_numeric()
            : result->type->is(TypeKind::Class) && classes_.is_subtype(types_.boxed(type), result->type);
    std::string wanted = to_string(type);
    std::string found = to_string(result->type);
    if (wanted == found) {
        wanted = type->is(TypeKind::Class) ? dotted(type->name) : wanted;
        found = result->type->is(TypeKind::Class) ? dotted(result->type->name) : found;
    }
    return fail(tree_.range(node), messages::wrong_type, wanted, found,
                is_downcast ? fmt::format("; 'as {}' would convert it", wanted) : "");
}

const Expr* ExpressionChecker::inferring_value(NodeId node) {
    const Expr* result = value(node);
    return result->type->is(TypeKind::Null) ? fail(tree_.range(node), messages::null_needs_type) : result;
}

const Expr* ExpressionChecker::array_literal(NodeId node, TypeRef wanted) {
    const Range range = tree_.range(node);
    const bool is_guided = wanted != nullptr && wanted->is(TypeKind::Array);
    Exprs elements = transformed(tree_.list(tree_.first(node)), [&](NodeId part) {
        return is_guided ? value_of_type(part, wanted->element) : value(part);
    });
    if (std::ranges::any_of(elements, &Expr::failed)) {
        return make_.error(range);
    }
    const TypeRef element_type = is_guided ? wanted->element : common_type(elements);
    if (element_type->is(TypeKind::Null)) {
        return fail(range, messages::null_needs_type);
    }
    if (element_type->dimensions() >= max_dimensions) {
        return fail(range, messages::too_many_dimensions, max_dimensions);
    }
    for (const Expr*& each : elements) {
        each = make_.convert(each, element_type);
    }
    return make_.expr({ExprKind::ArrayOf, types_.array_of(element_type), range, std::move(elements)});
}

/// Numbers are promoted as in arithmetic, if one at least is a primitive. In any other mixture they are boxed.
TypeRef ExpressionChecker::common_type(const Exprs& values) {
    const bool are_numbers =
        std::ranges::all_of(values, [&](const Expr* each) { return types_.unboxed(each->type)->is_numeric(); }) &&
        std::ranges::any_of(values, [](const Expr* each) { return each->type->is_primitive(); });
    TypeRef common = values.front()->type;
    for (const Expr* each : values) {
        if (each->type != common) {
            common = are_numbers ? promoted(common, each->type)
                                 : classes_.common_supertype(types_.boxed(common), types_.boxed(each->type));
        }
    }
    return common;
}

const Expr* ExpressionChecker::element(const Expr* array, NodeId index) {
    const Range range = tree_.range(index);
    if (array->failed()) {
        return array;
    }
    if (!array->type->is(TypeKind::Array)) {
        const bool has_get = array->type->is(TypeKind::Class) && !classes_.methods_of(array->type, "get").empty();
        const char* advice = array->type == types_.string() ? "; use 'charAt'" : has_get ? "; use 'get'" : "";
        return fail(range, messages::not_an_array, to_string(array->type), advice);
    }
    const Expr* position = value_of_type(tree_.first(index), types_.basic(TypeKind::Int));
    return make_.expr({ExprKind::Element, array->type->element, range, {array, position}});
}

bool ExpressionChecker::is_castable(TypeRef from, TypeRef to) {
    if (to->is_primitive() && types_.unboxed(from)->is_primitive()) {
        return types_.unboxed(from)->is_numeric() == to->is_numeric();
    }
    if (from->is_primitive()) {
        return classes_.is_subtype(types_.boxed(from), to);
    }
    return classes_.may_overlap(from, types_.boxed(to)) && !(from->is(TypeKind::Null) && to->is_primitive());
}

const Expr* ExpressionChecker::cast(NodeId node) {
    const auto [operand_node, type_node] = tree_.parts<2>(node);
    const Range range = tree_.range(node);
    const Expr* operand = value(operand_node);
    const TypeRef type = file_.resolve_type(type_node);
    if (operand->failed() || type->is(TypeKind::Error)) {
        return make_.error(range);
    }
    if (!is_castable(operand->type, type)) {
        return fail(range, messages::impossible_cast, to_string(operand->type), to_string(type));
    }
    if (type->is_primitive()) {
        return make_.convert(operand, type);
    }
    return make_.expr({ExprKind::Cast, type, range, {make_.convert(operand, types_.boxed(operand->type))}});
}

const Expr* ExpressionChecker::instance_test(NodeId node) {
    const auto [operand_node, type_node] = tree_.parts<2>(node);
    const Range range = tree_.range(node);
    const Expr* operand = value(operand_node);
    const TypeRef type = file_.resolve_type(type_node);
    if (operand->failed() || type->is(TypeKind::Error)) {
        return make_.error(range);
    }
    const Expr* object = make_.convert(operand, types_.boxed(operand->type));
    if (!classes_.may_overlap(object->type, types_.boxed(type))) {
        file_.diagnostics().warning(range, messages::never_instance, to_string(operand->type), to_string(type));
    }
    Expr* test = make_.expr({ExprKind::InstanceOf, types_.basic(TypeKind::Boolean), range, {object}});
    test->tested = types_.boxed(type);
    return test;
}

} // namespace quadc::nullcat
