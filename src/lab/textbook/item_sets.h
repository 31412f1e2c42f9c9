// The textbook's collections of LR items, and the parsing tables that are made from them (the Dragon book, 4.6, 4.7).
//
// The grammar is augmented with S' -> S, and the parser accepts on seeing the end of the input, so there is one state
// fewer than Bison has. Sets are numbered in the order in which they are found, as in the book. Precedence
// declarations play no part.
#pragma once

#include "lab/grammar/tables.h"

#include <array>
#include <optional>

namespace quadc::lab::grammar {

/// A collection with more sets or more items than this is refused. Their number can be exponential in the grammar's
/// size.
constexpr std::size_t most_item_sets = 10'000;
constexpr std::size_t most_items = 1'000'000;

enum class LrMethod : std::uint8_t { Lr0, Slr1, Lalr1, Lr1 };

/// The method that an option calls lr0, slr1, lalr1 or lr1.
std::optional<LrMethod> lr_method_named(std::string_view name);

/// "LALR(1)"
std::string_view title_of(LrMethod method);

struct LookaheadItem {
    Item core;
    Symbols lookaheads{}; ///< sorted. In SLR(1), only a complete item has any: FOLLOW of its left side

    auto operator<=>(const LookaheadItem&) const = default;
};

struct ItemSet {
    std::vector<LookaheadItem> items; ///< the kernel, and then the rest of its closure
    std::size_t kernel_size = 0;
    StateId found_from{}; ///< the set was first found as GOTO(found_from, found_by)
    SymbolId found_by{};
    std::vector<std::pair<SymbolId, StateId>> gotos{}; ///< in the order of the items
    std::vector<StateId> merged_from{}; ///< for LALR(1) and a small grammar, the LR(1) sets with this core
    std::string name{};                 ///< its number, or one such as "36" for the union of 3 and 6
};

using ItemSets = IdVector<StateId, ItemSet>;

/// Lookaheads that a kernel item gained while those of LALR(1) were computed.
struct LookaheadGain {
    StateId set;
    Item item;
    TokenSet tokens;
};

struct LrCollection {
    LrMethod method;
    ItemSets sets;

    /// For LALR(1): first the lookaheads that are generated spontaneously, and then the gains of each pass that
    /// propagates them. The last pass gains nothing.
    std::vector<std::vector<LookaheadGain>> passes{};
};

/// Throws InputError past the limits.
LrCollection item_sets(const Grammar& grammar, LrMethod method);

/// The ACTION and GOTO entries of each set. To accept is to reduce the start rule on the end token.
std::vector<Row> lr_table(const Grammar& grammar, const LrCollection& collection);

/// The same table, laid out for `parse_lr`.
Moves moves_of(const Grammar& grammar, const LrCollection& collection);

/// The name of the new start symbol: the old one with as many primes as make it new.
std::string augmented_start(const Grammar& grammar);

/// As `Grammar::text`, but the start rule is the textbook's, with no end token.
std::string textbook_text(const Grammar& grammar, Item item);

} // namespace quadc::lab::grammar
