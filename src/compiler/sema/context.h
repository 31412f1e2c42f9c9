// The state that all parts of semantic analysis share, with the operations on the symbol table.
#pragma once

#include "ast/tree.h"
#include "lang/dialect.h"
#include "sema/equivalence.h"
#include "sema/messages.h"
#include "sema/scopes.h"

#include <unordered_set>

namespace quadc::sema {

using ast::Expr;
using lang::Feature;
using lang::Rule;
using lang::Symbol;
using lang::SymbolId;
using lang::SymbolKind;
using lang::TypeId;

struct Context {
    ast::Tree& tree;
    const lang::Dialect& dialect;
    Diagnostics& diagnostics;
    const ast::Tree* prelude;
    Scopes scopes{tree.names.size()};
    Equivalence equivalence{tree.types, dialect};
    SymbolId function{};                                 ///< the innermost one that is being checked
    std::unordered_set<lang::NameId> known_undeclared{}; ///< reported already in this function

    /// Makes the symbol, in the innermost scope. If that has the name already it is an error, and the first stays.
    SymbolId declare(Symbol symbol);

    /// What the name stands for; or no id, and an error.
    SymbolId look_up(lang::NameId name, Range use);

    /// Notes what the present function needs to reach the symbol: access links, and a place in its owner's frame.
    void reach(SymbolId id);

    /// Whether arithmetic takes the type. It takes a Boolean, as C does, unless the dialect keeps Booleans apart.
    bool is_number(TypeId type) const;

    /// Whether a value of one type may be assigned to a variable of the other.
    bool is_assignable(TypeId from, TypeId to) const;

    /// Whether the type's values can be assigned and passed whole.
    bool is_copyable(TypeId type) const;

    /// What to add to an error about two different types, where a cast would make them agree; else nothing.
    std::string cast_advice(TypeId one, TypeId other) const;

    /// Reports `message` unless the dialect has the feature.
    bool demand(Feature feature, Range range, const Message& message);

    /// Adds a note that shows where the symbol is declared, unless it is the library's.
    void show_declaration(Diagnostic& error, const Symbol& symbol) const;

    std::string_view name_of(const Symbol& symbol) const { return tree.names[symbol.name]; }

    /// "an int", "a comparison", "an array (int[2])".
    std::string describe(TypeId type) const;
};

} // namespace quadc::sema
