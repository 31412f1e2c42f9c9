// Calls and formatted output. A call gets one error at most for its list of arguments, at the function's name.
#include "lang/format.h"
#include "sema/expressions.h"
#include "support/text.h"

#include <utility>

namespace quadc::sema {
namespace {

/// The same type in another tree's table.
TypeId copy_type(TypeId type, const lang::Types& from, lang::Types& into) {
    return from.is_array(type) ? into.array_of(copy_type(from[type].element, from, into), from[type].length) : type;
}

const Symbol* function_named(const ast::Tree& tree, std::string_view name) {
    for (const ast::Stmt& item : tree.statements.in(tree.program)) {
        if (const auto* function = item.as<ast::Function>();
            function != nullptr && tree.names[tree[function->heading].name] == name) {
            return &tree[tree[function->heading].symbol];
        }
    }
    return nullptr;
}

} // namespace

/// Only the symbol table can tell Pascal's call `f` from a variable `f`.
void ExpressionChecker::call_if_bare(Expr& expr) {
    const auto* variable = expr.as<ast::Variable>();
    if (variable == nullptr || variable->symbol || !context_.dialect.allows(Feature::BareCalls)) {
        return;
    }
    if (const SymbolId id = context_.scopes.find(variable->name); id && tree_[id].kind == SymbolKind::Function) {
        expr.node = ast::Call{tree_.callees.add({variable->name, expr.range}), {}};
    }
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Call& call) {
    ast::Callee& callee = tree_[call.callee];
    const Range name = callee.range;
    callee.symbol = callee.is_helper ? helper(callee.name, name) : declared_function(callee.name, name);
    const lang::LibraryFunction* library = callee.symbol ? tree_[callee.symbol].library : nullptr;
    if (library != nullptr && library->form == lang::LibraryFunction::Form::Formatted) {
        return formatted_call(expr, call);
    }
    for (Expr& argument : tree_.expressions.in(call.arguments)) {
        check(argument);
    }
    if (!callee.symbol) {
        return lang::error_type;
    }
    match_arguments(call, name);
    return tree_[callee.symbol].type;
}

SymbolId ExpressionChecker::declared_function(lang::NameId name, Range use) {
    const SymbolId id = context_.look_up(name, use);
    if (id && tree_[id].kind != SymbolKind::Function) {
        const std::string_view kind = tree_[id].kind == SymbolKind::Type ? "type" : "variable";
        context_.show_declaration(diagnostics_.error(use, messages::not_a_function, tree_.names[name], kind),
                                  tree_[id]);
        return {};
    }
    return id;
}

/// A helper's symbol is in no scope, so the program's names cannot hide it.
SymbolId ExpressionChecker::helper(lang::NameId name, Range use) {
    SymbolId& id = helpers_[name];
    if (id) {
        return id;
    }
    const Symbol* original = function_named(*context_.prelude, tree_.names[name]);
    if (original == nullptr) {
        diagnostics_.error(use, messages::no_such_helper, tree_.names[name]);
        return {};
    }
    Symbol copy{.name = name, .kind = SymbolKind::Function, .type = original->type, .is_helper = true};
    for (const TypeId parameter : original->parameters) {
        copy.parameters.push_back(copy_type(parameter, context_.prelude->types, tree_.types));
    }
    return id = tree_.symbols.add(std::move(copy));
}

void ExpressionChecker::match_arguments(const ast::Call& call, Range name) {
    const Symbol& function = tree_[tree_[call.callee].symbol];
    if (const std::size_t given = tree_.expressions.length(call.arguments); given != function.parameters.size()) {
        context_.show_declaration(diagnostics_.error(name, messages::argument_count, context_.name_of(function),
                                                     counted(function.parameters.size(), "argument"), given),
                                  function);
        return;
    }
    std::size_t number = 0;
    for (Expr& argument : tree_.expressions.in(call.arguments)) {
        const TypeId parameter = function.parameters[number++];
        if (!fits_parameter(argument.type, parameter, function)) {
            context_.show_declaration(diagnostics_.error(name, messages::argument_type, number,
                                                         context_.name_of(function), context_.describe(parameter),
                                                         context_.describe(argument.type)),
                                      function);
            return;
        }
        if (tree_.types.is_reference(parameter)) {
            const bool is_shared = context_.dialect.demands(Rule::SharedAggregates) &&
                                   tree_.types.is_aggregate(argument.type); // it need not be a variable
            if (argument.type != lang::error_type && !is_shared && !take_address(argument)) {
                diagnostics_.error(argument.range, messages::reference_argument, number, context_.name_of(function));
            }
        } else if (tree_.types.is_array(argument.type) && !context_.is_copyable(parameter)) {
            refuse_constant_array(argument, function);
        } else {
            coerce(argument, argument.type, parameter);
        }
    }
}

bool ExpressionChecker::fits_parameter(TypeId argument, TypeId parameter, const Symbol& function) const {
    const lang::Types& types = tree_.types;
    if (argument == lang::error_type || parameter == lang::error_type) {
        return true;
    }
    if (types.is_reference(parameter)) {
        return context_.equivalence.holds(argument, types[parameter].element);
    }
    if (!types.is_array(argument) || !types.is_open_array(parameter)) {
        return context_.is_assignable(argument, parameter);
    }
    // The library takes an array of any shape as one long row.
    return function.library != nullptr ? types[argument].scalar == types[parameter].scalar
                                       : types[argument].element == types[parameter].element;
}

void ExpressionChecker::refuse_constant_array(const Expr& argument, const Symbol& function) {
    const bool only_reads =
        function.library != nullptr && info(function.library->routine).memory == ir::MemoryUse::Reads;
    const bool is_string = argument.as<ast::String>() != nullptr;
    const bool is_allowed = only_reads || context_.dialect.allows(Feature::ConstantArguments);
    if (is_allowed && !(is_string && context_.dialect.demands(Rule::ExactTypes))) { // where no string becomes an array
        return;
    }
    if (is_string) {
        diagnostics_.error(argument.range, messages::string_value);
    } else if (const Symbol* array = root_symbol(argument); array != nullptr && array->kind == SymbolKind::Constant) {
        context_.show_declaration(diagnostics_.error(argument.range, messages::constant_argument,
                                                     context_.name_of(*array), context_.name_of(function)),
                                  *array);
    }
}

/// Turns a call of `putf` into what `printf` is. The call is a copy, since its node is replaced.
TypeId ExpressionChecker::formatted_call(Expr& expr, ast::Call call) {
    const ast::ExprId format = call.arguments.first;
    if (!format || tree_[format].as<ast::String>() == nullptr) {
        diagnostics_.error(format ? tree_[format].range : expr.range, messages::format_missing,
                           tree_.names[tree_[call.callee].name]);
        return lang::void_type;
    }
    const ast::ExprList rest{std::exchange(tree_[format].next, {}), call.arguments.last};
    return type_of(expr, expr.node.emplace<ast::Print>(ast::Print{format, rest}));
}

TypeId ExpressionChecker::type_of(Expr& expr, ast::Print& print) {
    using Kind = lang::FormatPiece::Kind;
    Expr& format = tree_[print.format];
    check(format);
    std::vector<lang::FormatPiece> conversions =
        lang::split_format(tree_.strings[format.as<ast::String>()->text], context_.dialect);
    std::erase_if(conversions, [](const lang::FormatPiece& piece) { return piece.kind == Kind::Text; });
    for (Expr& argument : tree_.expressions.in(print.arguments)) {
        if (context_.dialect.allows(Feature::StringFormats)) {
            check(argument); // its conversion decides whether it may be an array
        } else {
            value(argument);
        }
    }
    for (const lang::FormatPiece& conversion : conversions) {
        if (conversion.kind == Kind::Unsupported) {
            diagnostics_.error(format.range, messages::format_unsupported, conversion.text);
            return lang::void_type;
        }
    }
    if (const std::size_t given = tree_.expressions.length(print.arguments); given != conversions.size()) {
        diagnostics_.error({expr.range.begin, format.range.end}, messages::format_count,
                           counted(conversions.size(), "value"), given);
        return lang::void_type;
    }
    auto conversion = conversions.begin();
    for (Expr& argument : tree_.expressions.in(print.arguments)) {
        match_conversion(argument, *conversion++);
    }
    return lang::void_type;
}

void ExpressionChecker::match_conversion(Expr& argument, const lang::FormatPiece& conversion) {
    using Kind = lang::FormatPiece::Kind;
    const bool wants_integer = conversion.kind == Kind::Decimal || conversion.kind == Kind::Character;
    const bool is_exact = context_.dialect.demands(Rule::ExactTypes);
    TypeId wanted = wants_integer ? lang::int_type : lang::float_type;
    if (conversion.kind == Kind::Character && is_exact) {
        wanted = lang::char_type;
    }
    if (argument.type == lang::error_type) {
        return;
    }
    if (conversion.kind == Kind::String) {
        if (!tree_.types.is_array(argument.type) || tree_.types[argument.type].element != lang::char_type) {
            diagnostics_.error(argument.range, messages::format_type, conversion.text, "an array of char",
                               context_.describe(argument.type));
        }
    } else if (wants_integer && argument.type == lang::float_type) {
        diagnostics_.error(argument.range, messages::format_float, conversion.text);
    } else if (is_exact && argument.type != wanted) {
        diagnostics_
            .error(argument.range, messages::format_type, conversion.text, context_.describe(wanted),
                   context_.describe(argument.type))
            .text += context_.cast_advice(argument.type, wanted);
    } else {
        convert(argument, argument.type, wanted);
    }
}

} // namespace quadc::sema
