// Nullable, FIRST and FOLLOW, and the faults that can be read off the rules: left recursion and useless symbols.
#pragma once

#include "lab/grammar/grammar.h"

namespace quadc::lab::grammar {

/// What one rule added to one nonterminal's set.
struct SetGain {
    SymbolId symbol;
    RuleId rule;
    TokenSet tokens;
    bool gains_empty = false; ///< the symbol was found to be nullable
};

/// The gains of each round. A round applies every rule once, in order, and the last round gains nothing.
using SetRounds = std::vector<std::vector<SetGain>>;

/// Adds `more` to `set`, and returns the tokens that were new.
TokenSet add_tokens(TokenSet& set, const TokenSet& more);

class Sets {
public:
    explicit Sets(const Grammar& grammar);

    const SetRounds& first_rounds() const { return first_rounds_; }
    const SetRounds& follow_rounds() const { return follow_rounds_; }

    bool nullable(SymbolId symbol) const { return nullable_[symbol]; }
    bool nullable(std::span<const SymbolId> string) const;
    const TokenSet& first(SymbolId symbol) const { return first_[symbol]; }
    TokenSet first(std::span<const SymbolId> string) const;
    const TokenSet& follow(SymbolId symbol) const { return follow_[symbol]; }

private:
    void extend_first(const Grammar& grammar, RuleId id);
    void extend_follow(const Grammar& grammar, RuleId id);

    IdVector<SymbolId, bool> nullable_;
    IdVector<SymbolId, TokenSet> first_;
    IdVector<SymbolId, TokenSet> follow_;
    SetRounds first_rounds_;
    SetRounds follow_rounds_;
};

struct LeftRecursion {
    SymbolId symbol;
    std::vector<RuleId> rules; ///< a shortest derivation in which the symbol begins with itself
    bool is_cycle = false;     ///< the symbol derives just itself, so that some sentence has infinitely many trees
};

std::vector<LeftRecursion> find_left_recursion(const Grammar& grammar, const Sets& sets);

struct UselessSymbol {
    SymbolId symbol;
    std::string_view reason;
};

std::vector<UselessSymbol> find_useless_symbols(const Grammar& grammar);

} // namespace quadc::lab::grammar
