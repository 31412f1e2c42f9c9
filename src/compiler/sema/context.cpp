// Enters names in the symbol table and looks them up. An undeclared name gets a suggestion if a similar one exists.
#include "sema/context.h"

#include "support/limits.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::sema {
namespace {

const ast::Declarator* later_function(const ast::Tree& tree, lang::NameId name) {
    for (const ast::Stmt& item : tree.statements.in(tree.program)) {
        if (const auto* function = item.as<ast::Function>(); function && tree[function->heading].name == name) {
            return &tree[function->heading];
        }
    }
    return nullptr;
}

/// What the language has in place of a function of C's library; or nothing.
std::string instead_of_c_function(const lang::Dialect& dialect, std::string_view spelling) {
    using enum ir::Routine;
    const auto advice = [&](const Message& message, std::initializer_list<ir::Routine> routines) {
        const std::string_view name = lang::library_name(dialect.library, routines);
        return name.empty() || dialect.library == lang::Library::Prototyped ? "" : message.with(name);
    };
    if (spelling == "scanf") {
        return advice(messages::instead_of_scanf, {GetInt, GetIntLine, Read});
    }
    if (spelling == "getchar") {
        return advice(messages::instead_of_getchar, {GetChar});
    }
    if (spelling != "putchar") {
        return "";
    }
    const std::string own = advice(messages::instead_of_putchar, {PutChar});
    return own.empty() && dialect.demands(Rule::CourseFormats) ? messages::printf_instead.with() : own;
}

std::string guess_for(const Context& context, std::string_view spelling) {
    if (std::string advice = instead_of_c_function(context.dialect, spelling); !advice.empty()) {
        return advice;
    }
    if (is_listed(context.dialect.plain_words, spelling)) {
        return messages::absent_keyword.with(context.dialect.name);
    }
    constexpr std::size_t shortest_guessed = 3; // any short name is near any other
    if (spelling.size() < shortest_guessed) {
        return "";
    }
    std::vector<std::string_view> visible;
    for (const lang::NameId name : IdRange<lang::NameId>{context.tree.names.size()}) {
        if (context.scopes.find(name)) {
            visible.push_back(context.tree.names[name]);
        }
    }
    return did_you_mean(spelling, visible);
}

void report_undeclared(Context& context, lang::NameId name, Range use) {
    const std::string_view spelling = context.tree.names[name];
    // A search through the whole program is worth making only for an error that will be shown.
    if (context.diagnostics.error_count() >= limits::errors_shown) {
        context.diagnostics.error(use, messages::undeclared, spelling, "");
    } else if (const ast::Declarator* heading = later_function(context.tree, name)) {
        context.diagnostics.error(use, messages::undeclared, spelling, " yet")
            .note(heading->range, messages::defined_later, spelling);
    } else {
        context.diagnostics.error(use, messages::undeclared, spelling, guess_for(context, spelling));
    }
}

} // namespace

SymbolId Context::declare(Symbol symbol) {
    const lang::NameId name = symbol.name;
    const Range range = symbol.range;
    symbol.scope = scopes.current();
    symbol.owner = function;
    const SymbolId id = tree.symbols.add(std::move(symbol));
    const SymbolId first = scopes.find(name);
    const bool hides_tag = first && dialect.demands(Rule::ReservedTags) && tree[first].scope != lang::outside_scope &&
                           (tree[first].kind == SymbolKind::Type || tree[id].kind == SymbolKind::Type);
    if (hides_tag || (first && tree[first].scope == scopes.current())) {
        diagnostics.error(range, messages::redeclared, tree.names[name])
            .note(tree[first].range, messages::first_declared_here, tree.names[name]);
    } else {
        scopes.bind(name, id);
    }
    return id;
}

SymbolId Context::look_up(lang::NameId name, Range use) {
    const SymbolId symbol = scopes.find(name);
    if (!symbol && (dialect.demands(Rule::EveryUseReported) || known_undeclared.insert(name).second)) {
        report_undeclared(*this, name, use);
    }
    if (symbol) {
        reach(symbol);
    }
    return symbol;
}

void Context::reach(SymbolId id) {
    Symbol& symbol = tree[id];
    if (!symbol.owner || symbol.owner == function || symbol.is_permanent() || symbol.kind == SymbolKind::Type) {
        return;
    }
    symbol.is_captured = symbol.kind != SymbolKind::Function;
    for (SymbolId between = tree[function].owner; between != symbol.owner; between = tree[between].owner) {
        tree[between].saves_link = true;
    }
}

bool Context::is_number(TypeId type) const {
    return lang::is_number(type) || (type == lang::bool_type && !dialect.demands(Rule::BooleanTests));
}

bool Context::is_assignable(TypeId from, TypeId to) const {
    if (equivalence.holds(from, to) || from == lang::error_type || to == lang::error_type) {
        return true;
    }
    if (dialect.demands(Rule::ExactTypes)) {
        return false;
    }
    return dialect.demands(Rule::StrictConversions) ? from == lang::int_type && to == lang::float_type
                                                    : is_number(from) && is_number(to);
}

bool Context::is_copyable(TypeId type) const {
    return !tree.types.is_array(type) || (dialect.allows(Feature::ArrayValues) && !tree.types.is_open_array(type));
}

std::string Context::cast_advice(TypeId one, TypeId other) const {
    const bool needs_cast = dialect.demands(Rule::ExactTypes) && dialect.allows(Feature::Casts) && one != other &&
                            lang::is_number(one) && lang::is_number(other);
    return needs_cast ? messages::needs_cast.with(dialect.name) : "";
}

bool Context::demand(Feature feature, Range range, const Message& message) {
    if (!dialect.allows(feature)) {
        diagnostics.error(range, message, dialect.name);
    }
    return dialect.allows(feature);
}

void Context::show_declaration(Diagnostic& error, const Symbol& symbol) const {
    if (symbol.scope != lang::outside_scope) {
        error.note(symbol.range, messages::declared_here, name_of(symbol));
    }
}

std::string Context::describe(TypeId type) const {
    switch (tree.types[type].kind) {
    case lang::TypeKind::Void: return "a call of a 'void' function";
    case lang::TypeKind::Bool:
        return dialect.allows(Feature::Booleans) || is_number(type) ? with_article(tree.types.name(type))
                                                                    : "a comparison";
    case lang::TypeKind::Array: return "an array (" + tree.types.name(type) + ")";
    case lang::TypeKind::Pointer: return "a pointer (" + tree.types.name(type) + ")";
    case lang::TypeKind::Record: return "a record (" + tree.types.name(type) + ")";
    case lang::TypeKind::Reference: return describe(tree.types[type].element);
    default: return with_article(tree.types.name(type));
    }
}

} // namespace quadc::sema
