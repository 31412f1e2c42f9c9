// Nullable, FIRST and FOLLOW, and the faults that can be read off the rules: left recursion and useless symbols.
#pragma once

#include "lab/grammar/grammar.h"

namespace quadc::lab::grammar {

class Sets {
public:
    explicit Sets(const Grammar& grammar);

    bool nullable(SymbolId symbol) const { return nullable_[symbol]; }
    bool nullable(std::span<const SymbolId> string) const;
    const TokenSet& first(SymbolId symbol) const { return first_[symbol]; }
    TokenSet first(std::span<const SymbolId> string) const;
    const TokenSet& follow(SymbolId symbol) const { return follow_[symbol]; }

private:
    bool extend_first(const Rule& rule);
    bool extend_follow(const Rule& rule);

    IdVector<SymbolId, bool> nullable_;
    IdVector<SymbolId, TokenSet> first_;
    IdVector<SymbolId, TokenSet> follow_;
};

struct LeftRecursion {
    SymbolId symbol;
    std::vector<RuleId> rules; ///< a shortest way from the symbol back to itself
    bool is_cycle = false;     ///< the symbol derives just itself, so that some sentence has endless trees
};

std::vector<LeftRecursion> find_left_recursion(const Grammar& grammar, const Sets& sets);

struct UselessSymbol {
    SymbolId symbol;
    std::string_view reason;
};

std::vector<UselessSymbol> find_useless_symbols(const Grammar& grammar);

} // namespace quadc::lab::grammar
