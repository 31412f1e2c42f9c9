// Checks that an expression suits its place, and finds the types of names, elements, assignments and casts.
#include "sema/expressions.h"

#include <utility>

namespace quadc::sema {

using lang::error_type;

TypeId ExpressionChecker::check(Expr& expr) {
    return expr.type = std::visit([&](auto& node) { return type_of(expr, node); }, expr.node);
}

TypeId ExpressionChecker::value(Expr& expr) {
    const TypeId type = check(expr);
    if (type == lang::void_type) {
        diagnostics_.error(expr.range, messages::void_value);
    } else if (expr.as<ast::String>() != nullptr) {
        diagnostics_.error(expr.range, messages::string_value);
    } else if (tree_.types.is_array(type)) {
        diagnostics_.error(expr.range, messages::array_value, tree_.types.name(type));
    } else {
        return type;
    }
    return expr.type = error_type;
}

void ExpressionChecker::condition(Expr& expr) {
    const bool was_in_condition = std::exchange(is_in_condition_, true);
    top_of_condition_ = &expr;
    test(expr);
    is_in_condition_ = was_in_condition;
}

void ExpressionChecker::test(Expr& expr) {
    const TypeId type = value(expr);
    if (tree_.types.is_pointer(type)) {
        diagnostics_.error(expr.range, messages::pointer_test);
    } else if (context_.dialect.demands(Rule::BooleanTests) && lang::is_number(type)) {
        diagnostics_.error(expr.range, messages::not_a_test, context_.describe(type));
    }
}

void ExpressionChecker::discarded(Expr& expr) {
    const auto* outer = expr.as<ast::Prefix>();
    const auto* inner = outer != nullptr ? tree_[outer->operand].as<ast::Prefix>() : nullptr;
    if (inner != nullptr && inner->op == outer->op && tree_[outer->operand].range.begin == expr.range.begin + 1 &&
        (outer->op == lang::Unary::Plus || outer->op == lang::Unary::Negate)) {
        diagnostics_.warning(expr.range, messages::two_signs, outer->op == lang::Unary::Plus ? "++" : "--");
    }
    if (expr.as<ast::Call>() != nullptr || expr.as<ast::Print>() != nullptr) {
        check(expr);
    } else {
        value(expr);
    }
}

TypeId ExpressionChecker::target(Expr& expr) {
    const TypeId type = check(expr);
    if (const Symbol* symbol = root_symbol(expr); symbol != nullptr && symbol->kind == SymbolKind::Constant) {
        context_.show_declaration(diagnostics_.error(expr.range, messages::assigns_constant, context_.name_of(*symbol)),
                                  *symbol);
    } else if (tree_.types.is_array(type)) {
        diagnostics_.error(expr.range, messages::assigns_array);
    } else if (type != error_type && !is_lvalue(expr)) {
        diagnostics_.error(expr.range, messages::not_assignable);
    } else {
        return type;
    }
    return error_type;
}

/// The conversion takes the expression's own id, so whatever pointed to the one now points to the other.
void ExpressionChecker::coerce(Expr& expr, TypeId type, TypeId wanted) {
    if (type == wanted || type == error_type || wanted == error_type) {
        return;
    }
    if (!lang::is_number(type) || !lang::is_number(wanted)) {
        diagnostics_.error(expr.range, messages::wrong_type, context_.describe(wanted), context_.describe(type));
        expr.type = error_type;
        return;
    }
    Expr operand = expr;
    operand.next = {};
    expr.node = ast::Convert{tree_.expressions.add(operand)};
    expr.type = wanted;
}

bool ExpressionChecker::is_lvalue(const Expr& expr) const {
    const auto* prefix = expr.as<ast::Prefix>();
    return expr.as<ast::Variable>() != nullptr || expr.as<ast::Index>() != nullptr ||
           (prefix != nullptr && prefix->op == lang::Unary::Dereference);
}

/// The `a` of `a` or of `a[i][j]`, or null.
const Symbol* ExpressionChecker::root_symbol(const Expr& expr) const {
    const Expr* root = &expr;
    while (const auto* index = root->as<ast::Index>()) {
        root = &tree_[index->array];
    }
    const auto* variable = root->as<ast::Variable>();
    return variable != nullptr && variable->symbol ? &tree_[variable->symbol] : nullptr;
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Literal&) {
    return expr.type;
}

TypeId ExpressionChecker::type_of(Expr&, ast::String& string) {
    return tree_.types.array_of(lang::char_type, static_cast<std::int32_t>(tree_.strings[string.text].size() + 1));
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Variable& variable) {
    if (context_.dialect.demands(Rule::ImplicitVariables) && !context_.scopes.find(variable.name)) {
        const Symbol implicit{.name = variable.name,
                              .kind = SymbolKind::Variable,
                              .type = lang::int_type,
                              .range = expr.range,
                              .scope = lang::global_scope,
                              .is_implicit = true};
        context_.scopes.bind_permanently(variable.name, tree_.symbols.add(implicit));
    }
    variable.symbol = context_.look_up(variable.name, expr.range);
    if (!variable.symbol) {
        return error_type;
    }
    const Symbol& symbol = tree_[variable.symbol];
    if (symbol.kind == SymbolKind::Function) {
        context_.show_declaration(diagnostics_.error(expr.range, messages::function_as_value, context_.name_of(symbol)),
                                  symbol);
        return error_type;
    }
    return symbol.type;
}

TypeId ExpressionChecker::type_of(Expr&, ast::Index& index) {
    Expr& array = tree_[index.array];
    Expr& position = tree_[index.index];
    const TypeId array_type = check(array);
    const TypeId index_type = value(position);
    if (index_type == lang::int_type || index_type == lang::char_type) {
        coerce(position, index_type, lang::int_type);
    } else if (index_type != error_type) {
        diagnostics_.error(position.range, messages::bad_index, context_.describe(index_type));
        position.type = error_type;
    }
    if (const TypeId element = tree_.types[array_type].element) {
        return element;
    }
    if (array_type != error_type) {
        Diagnostic& error =
            array.as<ast::Index>() != nullptr
                ? diagnostics_.error(array.range, messages::too_many_indices, tree_.types.name(array_type))
                : diagnostics_.error(array.range, messages::not_an_array, context_.describe(array_type));
        if (const Symbol* symbol = root_symbol(array)) {
            context_.show_declaration(error, *symbol);
        }
    }
    return error_type;
}

TypeId ExpressionChecker::type_of(Expr&, ast::Assign& assign) {
    const TypeId type = target(tree_[assign.target]);
    if (tree_.types.is_array(tree_[assign.target].type)) {
        check(tree_[assign.value]); // that it is an array too is the same mistake
    } else {
        value_as(tree_[assign.value], type);
    }
    return type;
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Cast& cast) {
    const TypeId from = check(tree_[cast.operand]);
    if (!context_.demand(Feature::Pointers, expr.range, messages::no_pointers) || from == error_type) {
        return error_type;
    }
    const bool is_from_word = from == lang::int_type || tree_.types[from].element;
    const bool is_to_word = cast.type == lang::int_type || tree_.types.is_pointer(cast.type);
    if ((is_from_word && is_to_word) || (lang::is_number(from) && lang::is_number(cast.type))) {
        return cast.type;
    }
    diagnostics_.error(expr.range, messages::bad_cast, context_.describe(from), tree_.types.name(cast.type));
    return error_type;
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Convert&) {
    return expr.type;
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Braces&) {
    diagnostics_.error(expr.range, messages::wrong_type, "a single value", "a list");
    return error_type;
}

} // namespace quadc::sema
