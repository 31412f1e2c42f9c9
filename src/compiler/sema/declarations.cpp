// Checks declarations. As in C, a name is in scope from the end of its declarator, and so within its own initialiser.
#include "sema/declarations.h"

#include "sema/initialisers.h"

#include <algorithm>

namespace quadc::sema {
namespace {

SymbolKind kind_for(ast::Storage storage) {
    switch (storage) {
    case ast::Storage::Constant: return SymbolKind::Constant;
    case ast::Storage::Static: return SymbolKind::Static;
    case ast::Storage::TypeName: return SymbolKind::Type;
    default: return SymbolKind::Variable;
    }
}

} // namespace

void DeclarationChecker::declare_library() {
    const lang::Library library = context_.dialect.library;
    for (const lang::LibraryFunction& function : lang::library_functions()) {
        if (library != lang::Library::Prototyped && function.libraries.contains(library)) {
            context_.declare({.name = tree_.names.find(function.name),
                              .kind = SymbolKind::Function,
                              .type = function.result,
                              .library = &function,
                              .parameters = parameters_of(function)});
        }
    }
}

std::vector<TypeId> DeclarationChecker::parameters_of(const lang::LibraryFunction& function) {
    std::vector<TypeId> types;
    for (const auto [scalar, is_array] : function.parameters) {
        if (scalar) {
            types.push_back(is_array ? tree_.types.array_of(scalar, lang::unknown_length) : scalar);
        }
    }
    return types;
}

void DeclarationChecker::declare_variables(const ast::Declaration& declaration, Range range) {
    const bool is_global = context_.scopes.current() == lang::global_scope;
    if (is_global && declaration.storage == ast::Storage::Static && !context_.dialect.allows(Feature::GlobalStatics)) {
        diagnostics_.error(range, messages::global_static);
    }
    if (const ast::DeclaratorList all = declaration.declarators; all.first != all.last) {
        context_.demand(Feature::DeclarationLists, tree_[tree_[all.first].next].range, messages::no_declaration_lists);
    }
    types_.resolve(declaration.type); // it may declare a tag, even if there are no declarators
    for (ast::Declarator& declarator : tree_.declarators.in(declaration.declarators)) {
        if (!declaration.type) {
            declare_inferred(declarator, declaration.storage);
            continue;
        }
        const auto [type, is_faulty] = types_.type_of(declarator);
        declarator.symbol = context_.declare({.name = declarator.name,
                                              .kind = kind_for(declaration.storage),
                                              .type = type,
                                              .range = declarator.range,
                                              .is_global = is_global,
                                              .is_faulty = is_faulty});
        if (declaration.storage == ast::Storage::TypeName) {
            finish_type_name(declarator);
        } else if (declarator.initialiser) {
            check_initialiser(context_, expressions_, declarator);
        }
    }
}

/// Messages call a record by the first name that it is given.
void DeclarationChecker::finish_type_name(const ast::Declarator& declarator) {
    const Symbol& symbol = tree_[declarator.symbol];
    if (tree_.types.is_record(symbol.type) && tree_.types.record(symbol.type).name.empty()) {
        tree_.types.record(symbol.type).name = context_.name_of(symbol);
    }
    if (declarator.initialiser) {
        diagnostics_.error(declarator.range, messages::no_initialiser_here, context_.name_of(symbol), "a type");
    }
}

void DeclarationChecker::declare_inferred(ast::Declarator& declarator, ast::Storage storage) {
    TypeId type = lang::error_type;
    bool is_string = false;
    if (!declarator.initialiser || !declarator.sizes.empty()) {
        diagnostics_.error(declarator.range, messages::nothing_to_infer, tree_.names[declarator.name]);
    } else if (Expr& value = tree_[declarator.initialiser]; value.as<ast::String>() != nullptr) {
        is_string = true;
        expressions_.printed(value);
        type = value.type;
    } else {
        type = expressions_.value(value);
    }
    declarator.symbol = context_.declare({.name = declarator.name,
                                          .kind = kind_for(storage),
                                          .type = type,
                                          .range = declarator.range,
                                          .is_global = context_.scopes.current() == lang::global_scope,
                                          .is_faulty = type == lang::error_type});
    if (is_string) {
        check_initialiser(context_, expressions_, declarator);
    } else if (type != lang::error_type && tree_[declarator.symbol].is_permanent()) {
        evaluate_initialiser(context_, expressions_, declarator);
    }
}

void DeclarationChecker::open_function(const ast::Function& function) {
    ast::Declarator& heading = tree_[function.heading];
    const bool has_body = static_cast<bool>(function.body);
    const TypeId result = types_.base_type(heading);
    const SymbolId earlier = context_.scopes.find(heading.name);
    const bool is_repeat = !function.is_main_program && earlier && tree_[earlier].kind == SymbolKind::Function &&
                           tree_[earlier].scope == context_.scopes.current() &&
                           !(tree_[earlier].is_defined && has_body);
    const Symbol fresh{.name = heading.name, .kind = SymbolKind::Function, .type = result, .range = heading.range};
    if (is_repeat) {
        heading.symbol = earlier;
    } else if (function.is_main_program) {
        heading.symbol = tree_.symbols.add(fresh); // such a program has not named it, and may use the name
    } else {
        heading.symbol = context_.declare(fresh);
    }

    context_.function = heading.symbol;
    context_.scopes.open();
    std::vector<TypeId> parameters;
    for (ast::Declarator& parameter : tree_.declarators.in(function.parameters)) {
        parameters.push_back(declare_parameter(parameter, has_body));
    }
    if (is_repeat && !agrees_with(tree_[earlier], result, parameters)) {
        separate_from(earlier, fresh, function);
    }
    if (!is_repeat && !has_body) {
        prototypes_.push_back(heading.symbol);
    }
    Symbol& symbol = tree_[heading.symbol];
    if (heading.symbol != earlier) {
        symbol.parameters = std::move(parameters);
    }
    symbol.is_defined = symbol.is_defined || has_body;
    symbol.is_entry = tree_.has_main_program
                          ? function.is_main_program
                          : !symbol.owner && context_.name_of(symbol) == context_.dialect.entry_point;
    if (has_body && !function.is_main_program) {
        declare_result(heading.symbol);
    }
}

bool DeclarationChecker::agrees_with(const Symbol& declared, TypeId result,
                                     const std::vector<TypeId>& parameters) const {
    const auto agree = [&](TypeId left, TypeId right) {
        return left == lang::error_type || right == lang::error_type || context_.equivalence.holds(left, right);
    };
    return agree(declared.type, result) && std::ranges::equal(declared.parameters, parameters, agree);
}

/// The first declaration stays in force. The one that conflicts with it gets a symbol that no name stands for.
void DeclarationChecker::separate_from(SymbolId earlier, Symbol fresh, const ast::Function& function) {
    diagnostics_.error(fresh.range, messages::conflicting_types, context_.name_of(fresh))
        .note(tree_[earlier].range, messages::first_declared_here, context_.name_of(fresh));
    if (function.body && !context_.dialect.demands(Rule::DefinedPrototypes)) {
        tree_[earlier].is_defined = true; // or the same mistake would be reported again
    }
    fresh.owner = tree_[earlier].owner;
    context_.function = tree_[function.heading].symbol = tree_.symbols.add(std::move(fresh));
    for (const ast::Declarator& parameter : tree_.declarators.in(function.parameters)) {
        if (parameter.symbol) {
            tree_[parameter.symbol].owner = context_.function;
        }
    }
}

/// The result's variable is in no scope. For an aggregate it is a hidden reference parameter.
void DeclarationChecker::declare_result(SymbolId function) {
    Symbol& symbol = tree_[function];
    const bool is_aggregate = tree_.types.is_aggregate(symbol.type);
    if (is_aggregate || (context_.dialect.allows(Feature::ResultByName) && symbol.type != lang::void_type)) {
        symbol.result = tree_.symbols.add({.name = symbol.name,
                                           .kind = is_aggregate ? SymbolKind::Parameter : SymbolKind::Variable,
                                           .type = symbol.type,
                                           .range = symbol.range,
                                           .owner = function});
    }
}

TypeId DeclarationChecker::declare_parameter(ast::Declarator& parameter, bool needs_name) {
    auto [type, is_faulty] = types_.type_of(parameter);
    if (tree_.types.is_array(type)) {
        context_.demand(Feature::ArrayParameters, parameter.range, messages::no_array_parameters);
    }
    if (tree_.types.is_aggregate(type) && context_.dialect.demands(Rule::SharedAggregates)) {
        parameter.is_reference = parameter.is_reference || !tree_.types.is_open_array(type);
    }
    if (!parameter.is_reference && !context_.is_copyable(type)) { // as in C, the first size is ignored
        type = tree_.types.array_of(tree_.types[type].element, lang::unknown_length, tree_.types[type].lower_bound);
    }
    if (parameter.name) {
        parameter.symbol = context_.declare({.name = parameter.name,
                                             .kind = SymbolKind::Parameter,
                                             .type = type,
                                             .range = parameter.range,
                                             .is_reference = parameter.is_reference});
    } else if (needs_name && type != lang::error_type) {
        diagnostics_.error(parameter.range, messages::unnamed_parameter);
    }
    if (is_faulty) {
        return lang::error_type;
    }
    return parameter.is_reference ? tree_.types.reference_to(type) : type;
}

void DeclarationChecker::bind_prototypes() {
    for (const SymbolId id : prototypes_) {
        Symbol& symbol = tree_[id];
        if (!symbol.is_defined && (symbol.owner || context_.dialect.demands(Rule::DefinedPrototypes))) {
            diagnostics_.error(symbol.range, messages::never_defined, context_.name_of(symbol));
            continue;
        }
        if (symbol.is_defined || !ir::find_routine(context_.name_of(symbol))) {
            continue;
        }
        for (const lang::LibraryFunction& function : lang::library_functions()) {
            if (function.name == context_.name_of(symbol) && function.libraries.contains(context_.dialect.library) &&
                parameters_of(function) == symbol.parameters && !tree_.types.is_pointer(symbol.type) &&
                !tree_.types.is_aggregate(symbol.type)) {
                symbol.library = &function;
            }
        }
        if (symbol.library == nullptr) {
            diagnostics_.error(symbol.range, messages::unlike_library, context_.name_of(symbol));
        }
    }
}

} // namespace quadc::sema
