// An entry of the symbol table. Semantic analysis makes the entries; later stages reach them through the tree.
#pragma once

#include "ir/module.h"
#include "lang/library.h"
#include "lang/names.h"
#include "lang/types.h"
#include "support/source.h"

#include <vector>

namespace quadc::lang {

using SymbolId = Id<struct SymbolTag>;

enum class SymbolKind : std::uint8_t { Variable, Parameter, Static, Constant, Function, Type };

/// Scopes are numbered in the order in which they open. The library and the prelude lie outside the program's.
constexpr int outside_scope = 0;
constexpr int global_scope = 1;

struct Symbol {
    NameId name;
    SymbolKind kind;
    TypeId type;   ///< of a function's result
    Range range{}; ///< of its name, where it is declared
    int scope = outside_scope;
    bool is_global = false;
    bool is_implicit = false;      ///< a MiniC variable, declared by its first use
    bool is_address_taken = false; ///< so it must live in memory
    bool is_defined = false;       ///< a function that has a body
    bool is_helper = false;        ///< a function of grammar/prelude.sy
    bool is_faulty = false;        ///< its size or value had an error, which its uses must not repeat
    bool is_reference = false;     ///< a parameter that is passed by reference
    bool is_captured = false;      ///< a variable that a nested function uses, and so a part of its owner's frame
    bool saves_link = false;       ///< a function whose access link is followed from a function nested in it
    bool is_entry = false;         ///< the function at which the program starts
    SymbolId owner{};              ///< the function in which it is declared
    SymbolId result{};             ///< the variable for a function's result, if that has a name or is an aggregate
    const LibraryFunction* library = nullptr;
    std::vector<TypeId> parameters{};

    /// The cells of a constant, a global or a static as the program starts, by rising index. The rest are zero.
    /// A record's cells are numbered in the order of their declarations.
    std::vector<ir::InitialValue> values{};

    /// Whether it is given its value once, before the program starts.
    bool is_permanent() const { return is_global || kind == SymbolKind::Static || kind == SymbolKind::Constant; }
};

} // namespace quadc::lang
