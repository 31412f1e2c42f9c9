// Checks that an expression suits its place, and finds the types of names, elements, assignments and casts.
#include "sema/expressions.h"

#include "sema/declarations.h"
#include "support/limits.h"
#include "support/text.h"

#include <utility>

namespace quadc::sema {

using lang::error_type;

TypeId ExpressionChecker::check(Expr& expr) {
    call_if_bare(expr);
    return expr.type = std::visit([&](auto& node) { return type_of(expr, node); }, expr.node);
}

TypeId ExpressionChecker::value(Expr& expr) {
    const TypeId type = check(expr);
    if (type == lang::void_type) {
        diagnostics_.error(expr.range, messages::void_value);
    } else if (expr.as<ast::String>() != nullptr) {
        diagnostics_.error(expr.range, messages::string_value);
    } else if (!context_.is_copyable(type)) {
        diagnostics_.error(expr.range, messages::array_value, tree_.types.name(type));
    } else {
        return type;
    }
    return expr.type = error_type;
}

TypeId ExpressionChecker::demand_ordinal(Expr& expr, TypeId type) {
    if (type == error_type || lang::is_ordinal(type)) {
        return type;
    }
    diagnostics_.error(expr.range, messages::wrong_type, "an integer or a character", context_.describe(type));
    return expr.type = error_type;
}

/// A string is a literal, or a constant array of characters that ends in a zero.
void ExpressionChecker::printed(Expr& expr) {
    const TypeId type = check(expr);
    const Symbol* named = expr.as<ast::Variable>() != nullptr ? root_symbol(expr) : nullptr;
    const lang::Type& shape = tree_.types[type];
    const bool is_named_string = named != nullptr && named->kind == SymbolKind::Constant &&
                                 shape.element == lang::char_type && tree_.types.is_array(type) &&
                                 std::ssize(named->values) < shape.length;
    if (type != error_type && !lang::is_arithmetic(type) && expr.as<ast::String>() == nullptr && !is_named_string) {
        diagnostics_.error(expr.range, messages::wrong_type, "a number, a character, a Boolean or a string",
                           context_.describe(type));
    }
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
    } else if (tree_.types.is_aggregate(type) ||
               (type == lang::float_type && context_.dialect.demands(Rule::ExactTypes))) {
        diagnostics_.error(expr.range, messages::bad_test, context_.describe(type));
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
    call_if_bare(expr);
    if (expr.as<ast::Call>() != nullptr || expr.as<ast::Print>() != nullptr) {
        check(expr);
    } else {
        value(expr);
    }
}

TypeId ExpressionChecker::target(Expr& expr) {
    name_result(expr);
    const TypeId type = check(expr);
    if (const Symbol* symbol = root_symbol(expr); symbol != nullptr && symbol->kind == SymbolKind::Constant) {
        context_.show_declaration(diagnostics_.error(expr.range, messages::assigns_constant, context_.name_of(*symbol)),
                                  *symbol);
    } else if (!context_.is_copyable(type)) {
        diagnostics_.error(expr.range, messages::assigns_array);
    } else if (type != error_type && !is_lvalue(expr)) {
        diagnostics_.error(expr.range, messages::not_assignable);
    } else {
        return type;
    }
    return error_type;
}

/// In Pascal, the name of a function stands for its result where it is assigned, within that function.
void ExpressionChecker::name_result(Expr& expr) {
    if (const auto* index = expr.as<ast::Index>()) {
        name_result(tree_[index->array]);
    } else if (const auto* member = expr.as<ast::Member>()) {
        name_result(tree_[member->record]);
    }
    auto* variable = std::get_if<ast::Variable>(&expr.node);
    if (variable == nullptr || !context_.dialect.allows(Feature::ResultByName)) {
        return;
    }
    const SymbolId named = context_.scopes.find(variable->name);
    for (SymbolId function = context_.function; function; function = tree_[function].owner) {
        if (function == named && tree_[function].result) {
            variable->symbol = tree_[function].result;
            context_.reach(variable->symbol);
        }
    }
}

void ExpressionChecker::coerce(Expr& expr, TypeId type, TypeId wanted) {
    if (context_.is_assignable(type, wanted)) {
        convert(expr, type, wanted);
    } else {
        report_mismatch(expr, type, wanted);
    }
}

void ExpressionChecker::report_mismatch(Expr& expr, TypeId type, TypeId wanted) {
    if (context_.describe(type) == context_.describe(wanted)) {
        diagnostics_.error(expr.range, messages::other_record, tree_.types.name(type));
    } else {
        diagnostics_.error(expr.range, messages::wrong_type, context_.describe(wanted), context_.describe(type)).text +=
            context_.cast_advice(type, wanted);
    }
    expr.type = error_type;
}

/// The conversion takes the expression's own id, so whatever pointed to the one now points to the other.
void ExpressionChecker::convert(Expr& expr, TypeId type, TypeId wanted) {
    if (context_.equivalence.holds(type, wanted) || type == error_type || wanted == error_type) {
        return;
    }
    if (!context_.is_number(type) || !context_.is_number(wanted)) {
        report_mismatch(expr, type, wanted);
        return;
    }
    Expr operand = expr;
    operand.next = {};
    expr.node = ast::Convert{tree_.expressions.add(operand)};
    expr.type = wanted;
}

bool ExpressionChecker::is_lvalue(const Expr& expr) const {
    const bool is_part = expr.as<ast::Member>() != nullptr || expr.as<ast::Index>() != nullptr;
    if (is_part && context_.dialect.demands(Rule::SharedAggregates)) {
        return true; // every aggregate is then in storage that can be changed, even a call's result
    }
    if (const auto* member = expr.as<ast::Member>()) {
        return is_lvalue(tree_[member->record]);
    }
    if (const auto* index = expr.as<ast::Index>()) {
        const Expr& array = tree_[index->array];
        return !tree_.types.is_array(array.type) || is_lvalue(array);
    }
    const auto* prefix = expr.as<ast::Prefix>();
    return expr.as<ast::Variable>() != nullptr || (prefix != nullptr && prefix->op == lang::Unary::Dereference);
}

/// The `a` of `a` or of `a[i].x[j]`, or null.
const Symbol* ExpressionChecker::root_symbol(const Expr& expr) const {
    if (const auto* index = expr.as<ast::Index>()) {
        return root_symbol(tree_[index->array]);
    }
    if (const auto* member = expr.as<ast::Member>()) {
        return root_symbol(tree_[member->record]);
    }
    const auto* variable = expr.as<ast::Variable>();
    return variable != nullptr && variable->symbol ? &tree_[variable->symbol] : nullptr;
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Literal&) {
    return expr.type;
}

TypeId ExpressionChecker::type_of(Expr&, ast::String& string) {
    return tree_.types.array_of(lang::char_type, static_cast<std::int32_t>(tree_.strings[string.text].size() + 1));
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Variable& variable) {
    if (variable.symbol) { // a function's result
        return tree_[variable.symbol].type;
    }
    if (variable.is_temporary && !context_.scopes.find(variable.name)) {
        diagnostics_.error(expr.range, messages::stray_temporary);
        return error_type;
    }
    if (context_.dialect.demands(Rule::ImplicitVariables) && !context_.scopes.find(variable.name)) {
        const Symbol implicit{.name = variable.name,
                              .kind = SymbolKind::Variable,
                              .type = lang::int_type,
                              .range = expr.range,
                              .scope = lang::global_scope,
                              .is_global = tree_.function_count > 1,
                              .is_implicit = true};
        context_.scopes.bind_permanently(variable.name, tree_.symbols.add(implicit));
    }
    variable.symbol = context_.look_up(variable.name, expr.range);
    if (!variable.symbol) {
        return error_type;
    }
    const Symbol& symbol = tree_[variable.symbol];
    if (symbol.kind == SymbolKind::Function || symbol.kind == SymbolKind::Type) {
        const Message& message =
            symbol.kind == SymbolKind::Type ? messages::type_as_value : messages::function_as_value;
        context_.show_declaration(diagnostics_.error(expr.range, message, context_.name_of(symbol)), symbol);
        return error_type;
    }
    return symbol.type;
}

TypeId ExpressionChecker::type_of(Expr&, ast::Index& index) {
    Expr& array = tree_[index.array];
    Expr& position = tree_[index.index];
    const TypeId array_type = check(array);
    const TypeId index_type = value(position);
    if (index_type == lang::char_type) {
        if (context_.dialect.demands(Rule::ExactTypes)) {
            report_mismatch(position, index_type, lang::int_type);
        } else {
            convert(position, index_type, lang::int_type);
        }
    } else if (index_type != error_type && !lang::is_ordinal(index_type)) {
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

TypeId ExpressionChecker::type_of(Expr& expr, ast::Member& member) {
    const TypeId type = check(tree_[member.record]);
    const std::string_view name = tree_.names[member.name];
    if (!tree_.types.is_record(type)) {
        if (type != error_type) {
            diagnostics_.error(tree_[member.record].range, messages::not_a_record, context_.describe(type), name);
        }
        return error_type;
    }
    const lang::Record& record = tree_.types.record(type);
    if (const auto found = record.field_numbers.find(member.name); found != record.field_numbers.end()) {
        member.field = found->second;
        return record.fields[member.field].type;
    }
    std::vector<std::string_view> names;
    if (diagnostics_.error_count() < limits::errors_shown) {
        for (const lang::Field& field : record.fields) {
            names.push_back(tree_.names[field.name]);
        }
    }
    diagnostics_.error(expr.range, messages::no_such_field, tree_.types.name(type), name, did_you_mean(name, names));
    return error_type;
}

TypeId ExpressionChecker::type_of(Expr&, ast::Let& let) {
    context_.scopes.open();
    DeclarationChecker(context_, *this).declare_inferred(tree_[let.temporary], ast::Storage::Plain);
    const TypeId type = value(tree_[let.body]);
    context_.scopes.close();
    return type;
}

TypeId ExpressionChecker::type_of(Expr&, ast::Assign& assign) {
    const TypeId type = target(tree_[assign.target]);
    if (!context_.is_copyable(tree_[assign.target].type)) {
        check(tree_[assign.value]); // that it is an array too is the same mistake
    } else {
        value_as(tree_[assign.value], type);
    }
    return type;
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Cast& cast) {
    const TypeId from = check(tree_[cast.operand]);
    cast.type = TypeResolver(context_, *this).resolve(cast.type);
    if (from == error_type || cast.type == error_type) {
        return error_type;
    }
    const bool is_arithmetic = lang::is_arithmetic(from) && lang::is_arithmetic(cast.type);
    if (!context_.dialect.allows(Feature::Casts) &&
        !context_.demand(Feature::Pointers, expr.range, messages::no_pointers)) {
        return error_type;
    }
    const lang::Types& types = tree_.types;
    const bool is_from_word = from == lang::int_type || (types[from].element && !types.is_record(types[from].scalar));
    const bool is_to_word = cast.type == lang::int_type || types.is_pointer(cast.type);
    if ((is_from_word && is_to_word && context_.dialect.allows(Feature::Pointers)) || is_arithmetic) {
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
