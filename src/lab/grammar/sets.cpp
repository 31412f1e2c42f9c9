// The textbook's computations: apply every rule until nothing changes.
#include "lab/grammar/sets.h"

#include <algorithm>
#include <deque>

namespace quadc::lab::grammar {
namespace {

bool add_all(TokenSet& set, const TokenSet& more) {
    const std::size_t before = set.size();
    if (&set != &more) {
        set.insert(more.begin(), more.end());
    }
    return set.size() > before;
}

/// The symbols of a rule that can come first in what it derives, or with `alone`, that can be all of it.
Symbols left_corners(const Rule& rule, const Sets& sets, bool alone) {
    Symbols corners;
    for (std::size_t index = 0; index < rule.right.size(); ++index) {
        if (!alone || sets.nullable(std::span(rule.right).subspan(index + 1))) {
            corners.push_back(rule.right[index]);
        }
        if (!sets.nullable(rule.right[index])) {
            break;
        }
    }
    return corners;
}

/// Breadth-first search through left corners. Empty if the symbol is not met again.
std::vector<RuleId> way_back(const Grammar& grammar, const Sets& sets, SymbolId origin, bool alone) {
    std::map<SymbolId, RuleId> reached_by;
    for (std::deque<SymbolId> queue{origin}; !queue.empty() && !reached_by.contains(origin); queue.pop_front()) {
        for (const RuleId rule : grammar.symbols[queue.front()].rules) {
            for (const SymbolId corner : left_corners(grammar.rules[rule], sets, alone)) {
                if (reached_by.emplace(corner, rule).second) {
                    queue.push_back(corner);
                }
            }
        }
    }
    std::vector<RuleId> way;
    for (SymbolId symbol = origin; reached_by.contains(symbol) && (way.empty() || symbol != origin);) {
        way.insert(way.begin(), reached_by[symbol]);
        symbol = grammar.rules[way.front()].left;
    }
    return way;
}

std::set<SymbolId> productive_symbols(const Grammar& grammar) {
    const Symbols tokens = grammar.tokens();
    std::set<SymbolId> productive(tokens.begin(), tokens.end());
    for (std::size_t before = 0; productive.size() > before;) {
        before = productive.size();
        for (const Rule& rule : grammar.rules) {
            if (std::ranges::all_of(rule.right, [&](SymbolId symbol) { return productive.contains(symbol); })) {
                productive.insert(rule.left);
            }
        }
    }
    return productive;
}

} // namespace

Sets::Sets(const Grammar& grammar)
    : nullable_(grammar.symbols.size(), false), first_(grammar.symbols.size()), follow_(grammar.symbols.size()) {
    for (const SymbolId token : grammar.tokens()) {
        first_[token] = {token};
    }
    for (const auto extend : {&Sets::extend_first, &Sets::extend_follow}) {
        for (bool changed = true; changed;) {
            changed = false;
            for (const Rule& rule : grammar.rules) {
                changed |= rule.is_useful && (this->*extend)(rule);
            }
        }
    }
}

bool Sets::nullable(std::span<const SymbolId> string) const {
    return std::ranges::all_of(string, [&](SymbolId symbol) { return nullable(symbol); });
}

TokenSet Sets::first(std::span<const SymbolId> string) const {
    TokenSet tokens;
    for (const SymbolId symbol : string) {
        add_all(tokens, first_[symbol]);
        if (!nullable(symbol)) {
            break;
        }
    }
    return tokens;
}

bool Sets::extend_first(const Rule& rule) {
    const bool becomes_nullable = !nullable(rule.left) && nullable(rule.right);
    if (becomes_nullable) {
        nullable_[rule.left] = true;
    }
    return add_all(first_[rule.left], first(rule.right)) || becomes_nullable;
}

bool Sets::extend_follow(const Rule& rule) {
    bool changed = false;
    for (std::size_t index = 0; index < rule.right.size(); ++index) {
        const std::span<const SymbolId> rest = std::span(rule.right).subspan(index + 1);
        TokenSet& follow = follow_[rule.right[index]];
        changed |= add_all(follow, first(rest));
        changed |= nullable(rest) && add_all(follow, follow_[rule.left]);
    }
    return changed;
}

std::vector<LeftRecursion> find_left_recursion(const Grammar& grammar, const Sets& sets) {
    std::vector<LeftRecursion> found;
    for (const SymbolId symbol : grammar.nonterminals()) {
        const std::vector<RuleId> way = way_back(grammar, sets, symbol, false);
        if (!way.empty()) {
            const std::vector<RuleId> cycle = way_back(grammar, sets, symbol, true);
            found.push_back({symbol, cycle.empty() ? way : cycle, !cycle.empty()});
        }
    }
    return found;
}

std::vector<UselessSymbol> find_useless_symbols(const Grammar& grammar) {
    const std::set<SymbolId> productive = productive_symbols(grammar);
    std::vector<UselessSymbol> found;
    for (const SymbolId symbol : grammar.symbols.ids()) {
        if (grammar.symbols[symbol].is_useful) {
            continue;
        }
        if (grammar.is_token(symbol)) {
            found.push_back({symbol, "no useful rule has this token"});
        } else if (productive.contains(symbol)) {
            found.push_back({symbol, "it cannot be reached from the start symbol"});
        } else {
            found.push_back({symbol, "it derives no string of tokens"});
        }
    }
    return found;
}

} // namespace quadc::lab::grammar
