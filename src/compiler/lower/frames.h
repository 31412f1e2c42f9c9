// The part of each activation record that nested functions can reach (Dragon book, section 7.3).
//
// A function's frame holds those of its variables that a nested function uses. It is laid out like a record, as one
// object for each element type. A nested function gets the addresses of its parent's frame as hidden parameters: they
// are its access link. It saves that link in its own frame only if a function nested still deeper needs to follow it.
#pragma once

#include "ast/tree.h"

#include <unordered_map>

namespace quadc::lower {

/// Whether a parameter holds the addresses of its value. An aggregate that is passed by value is the caller's copy.
inline bool is_indirect(const lang::Symbol& symbol, const lang::Types& types) {
    return symbol.kind == lang::SymbolKind::Parameter && (symbol.is_reference || types.is_aggregate(symbol.type));
}

class Frames {
public:
    /// With `spare_cells`, each variable is followed by the unused cell that the run-time checks need.
    Frames(const ast::Tree& tree, bool spare_cells);

    /// Empty for a function whose variables no other function uses, and for no function at all.
    lang::Layout layout(lang::SymbolId function) const;

    /// Where a captured variable begins in each of the frame's objects. For an indirect parameter, these are instead
    /// the cells of the frame's pointers that hold its addresses; for a function, those that hold its access link.
    const lang::CellCounts& offsets(lang::SymbolId symbol) const { return offsets_.at(symbol); }

private:
    void reserve_addresses(lang::SymbolId symbol, lang::SymbolId function, lang::Elements elements);
    std::int64_t reserve(lang::SymbolId function, ir::Type element, std::int64_t count);

    std::unordered_map<lang::SymbolId, lang::Layout> layouts_;
    std::unordered_map<lang::SymbolId, lang::CellCounts> offsets_;
};

} // namespace quadc::lower
