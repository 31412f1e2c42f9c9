// Checks declarations. As in C, a name is in scope from the end of its declarator, and so within its own initialiser.
#include "sema/declarations.h"

#include "sema/constants.h"
#include "sema/initialisers.h"
#include "support/limits.h"

#include <algorithm>

namespace quadc::sema {
namespace {

SymbolKind kind_for(ast::Storage storage) {
    switch (storage) {
    case ast::Storage::Constant: return SymbolKind::Constant;
    case ast::Storage::Static: return SymbolKind::Static;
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
    if (is_global && declaration.storage == ast::Storage::Static) {
        diagnostics_.error(range, messages::global_static);
    }
    if (const ast::DeclaratorId second = tree_[declaration.declarators.first].next) {
        context_.demand(Feature::DeclarationLists, tree_[second].range, messages::no_declaration_lists);
    }
    for (ast::Declarator& declarator : tree_.declarators.in(declaration.declarators)) {
        const auto [type, is_faulty] = type_of(declarator);
        declarator.symbol = context_.declare({.name = declarator.name,
                                              .kind = kind_for(declaration.storage),
                                              .type = type,
                                              .range = declarator.range,
                                              .is_global = is_global,
                                              .is_faulty = is_faulty});
        if (declarator.initialiser) {
            check_initialiser(context_, expressions_, declarator);
        }
    }
}

TypeId DeclarationChecker::base_type(const ast::Declarator& declarator) {
    const bool is_refused = tree_.types.is_pointer(declarator.base) &&
                            !context_.demand(Feature::Pointers, declarator.range, messages::no_pointers);
    return is_refused ? lang::error_type : declarator.base;
}

DeclarationChecker::DeclaredType DeclarationChecker::type_of(const ast::Declarator& declarator) {
    const std::string_view name = declarator.name ? tree_.names[declarator.name] : "a parameter";
    DeclaredType declared{base_type(declarator)};
    if (declared.type == lang::void_type) {
        diagnostics_.error(declarator.range, declarator.name ? messages::void_variable : messages::void_list, name);
        declared.type = lang::error_type;
    }
    std::vector<std::int32_t> lengths;
    if (declarator.omits_length) {
        lengths.push_back(lang::unknown_length);
    }
    for (Expr& size : tree_.expressions.in(declarator.sizes)) {
        const std::optional<std::int32_t> length = length_of(size);
        lengths.push_back(length.value_or(1));
        declared.is_faulty = declared.is_faulty || !length;
    }
    if (declared.type == lang::error_type) {
        return {lang::error_type, true};
    }
    if (std::ssize(lengths) > context_.dialect.most_dimensions) {
        diagnostics_.error(declarator.range, messages::many_dimensions, context_.dialect.name,
                           counted(context_.dialect.most_dimensions, "dimension"));
    }
    const std::int64_t most_cells = limits::object_bytes / (declared.type == lang::char_type ? 1 : 4);
    for (auto length = lengths.rbegin(); length != lengths.rend(); ++length) {
        if (*length * tree_.types[declared.type].cells > most_cells) {
            diagnostics_.error(declarator.range, messages::huge_array, name, limits::object_bytes >> 30);
            return {lang::error_type, true};
        }
        declared.type = tree_.types.array_of(declared.type, *length);
    }
    return declared;
}

std::optional<std::int32_t> DeclarationChecker::length_of(Expr& size) {
    const TypeId type = expressions_.value(size);
    if (type != lang::int_type && type != lang::char_type) {
        if (type != lang::error_type) {
            diagnostics_.error(size.range, messages::bad_size, context_.describe(type));
        }
        return std::nullopt;
    }
    if (size.as<ast::Literal>() == nullptr &&
        !context_.demand(Feature::ComputedSizes, size.range, messages::no_computed_sizes)) {
        return std::nullopt;
    }
    const std::optional<ir::Operand> length = constant_value(context_, size, "an array's size");
    const int least = context_.dialect.allows(Feature::EmptyArrays) ? 0 : 1;
    if (length && length->int_value() < least) {
        diagnostics_.error(size.range, messages::small_size, least, length->int_value());
        return std::nullopt;
    }
    return length ? std::optional(length->int_value()) : std::nullopt;
}

const Symbol& DeclarationChecker::open_function(const ast::Function& function) {
    ast::Declarator& heading = tree_[function.heading];
    const bool has_body = static_cast<bool>(function.body);
    const TypeId result = base_type(heading);
    const SymbolId earlier = context_.scopes.find(heading.name);
    const bool is_repeat = earlier && tree_[earlier].kind == SymbolKind::Function &&
                           tree_[earlier].scope == context_.scopes.current() &&
                           !(tree_[earlier].is_defined && has_body);
    const Symbol fresh{.name = heading.name, .kind = SymbolKind::Function, .type = result, .range = heading.range};
    if (is_repeat) {
        heading.symbol = earlier;
    } else if (context_.dialect.demands(Rule::ImplicitVariables)) {
        heading.symbol = tree_.symbols.add(fresh); // such a program has not named it, and may use the name
    } else {
        heading.symbol = context_.declare(fresh);
    }

    context_.scopes.open();
    std::vector<TypeId> parameters;
    for (ast::Declarator& parameter : tree_.declarators.in(function.parameters)) {
        parameters.push_back(declare_parameter(parameter, has_body));
    }
    Symbol& symbol = tree_[heading.symbol];
    if (is_repeat && (symbol.type != result || symbol.parameters != parameters)) {
        diagnostics_.error(heading.range, messages::conflicting_types, context_.name_of(symbol))
            .note(symbol.range, messages::first_declared_here, context_.name_of(symbol));
    }
    if (!is_repeat && !has_body) {
        prototypes_.push_back(heading.symbol);
    }
    symbol.type = result;
    symbol.parameters = std::move(parameters);
    symbol.is_defined = symbol.is_defined || has_body;
    return symbol;
}

TypeId DeclarationChecker::declare_parameter(ast::Declarator& parameter, bool needs_name) {
    auto [type, is_faulty] = type_of(parameter);
    if (tree_.types.is_array(type)) {
        context_.demand(Feature::ArrayParameters, parameter.range, messages::no_array_parameters);
        type = tree_.types.array_of(tree_.types[type].element, lang::unknown_length); // a first size is ignored
    }
    if (parameter.name) {
        parameter.symbol = context_.declare({parameter.name, SymbolKind::Parameter, type, parameter.range});
    } else if (needs_name && type != lang::error_type) {
        diagnostics_.error(parameter.range, messages::unnamed_parameter);
    }
    return is_faulty ? lang::error_type : type;
}

void DeclarationChecker::bind_prototypes() {
    for (const SymbolId id : prototypes_) {
        Symbol& symbol = tree_[id];
        if (symbol.is_defined || !ir::find_routine(context_.name_of(symbol))) {
            continue;
        }
        for (const lang::LibraryFunction& function : lang::library_functions()) {
            if (function.name == context_.name_of(symbol) && function.libraries.contains(context_.dialect.library) &&
                parameters_of(function) == symbol.parameters && !tree_.types.is_pointer(symbol.type)) {
                symbol.library = &function;
            }
        }
        if (symbol.library == nullptr) {
            diagnostics_.error(symbol.range, messages::unlike_library, context_.name_of(symbol));
        }
    }
}

} // namespace quadc::sema
