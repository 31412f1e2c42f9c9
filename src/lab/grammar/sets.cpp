// The textbook's computations: apply every rule until nothing changes.
#include "lab/grammar/sets.h"

#include <algorithm>
#include <deque>

namespace quadc::lab::grammar {
namespace {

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
std::vector<RuleId> left_recursive_path(const Grammar& grammar, const Sets& sets, SymbolId origin, bool alone) {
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
    std::vector<RuleId> path;
    for (SymbolId symbol = origin; reached_by.contains(symbol) && (path.empty() || symbol != origin);) {
        path.insert(path.begin(), reached_by[symbol]);
        symbol = grammar.rules[path.front()].left;
    }
    return path;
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

TokenSet add_tokens(TokenSet& set, const TokenSet& more) {
    TokenSet added;
    for (const SymbolId token : more) {
        if (set.insert(token).second) {
            added.insert(token);
        }
    }
    return added;
}

Sets::Sets(const Grammar& grammar)
    : nullable_(grammar.symbols.size(), false), first_(grammar.symbols.size()), follow_(grammar.symbols.size()) {
    for (const SymbolId token : grammar.tokens()) {
        first_[token] = {token};
    }
    const std::vector<RuleId> rules = grammar.useful_rules();
    do {
        first_rounds_.emplace_back();
        for (const RuleId rule : rules) {
            extend_first(grammar, rule);
        }
    } while (!first_rounds_.back().empty());
    extend_first(grammar, start_rule);
    first_rounds_.back().clear(); // the start rule is not the user's, so its gain is not shown
    do {
        follow_rounds_.emplace_back();
        extend_follow(grammar, start_rule);
        for (const RuleId rule : rules) {
            extend_follow(grammar, rule);
        }
    } while (!follow_rounds_.back().empty());
}

bool Sets::nullable(std::span<const SymbolId> string) const {
    return std::ranges::all_of(string, [&](SymbolId symbol) { return nullable(symbol); });
}

TokenSet Sets::first(std::span<const SymbolId> string) const {
    TokenSet tokens;
    for (const SymbolId symbol : string) {
        tokens.insert(first_[symbol].begin(), first_[symbol].end());
        if (!nullable(symbol)) {
            break;
        }
    }
    return tokens;
}

void Sets::extend_first(const Grammar& grammar, RuleId id) {
    const Rule& rule = grammar.rules[id];
    const bool becomes_nullable = !nullable(rule.left) && nullable(rule.right);
    if (becomes_nullable) {
        nullable_[rule.left] = true;
    }
    TokenSet added = add_tokens(first_[rule.left], first(rule.right));
    if (becomes_nullable || !added.empty()) {
        first_rounds_.back().push_back({rule.left, id, std::move(added), becomes_nullable});
    }
}

void Sets::extend_follow(const Grammar& grammar, RuleId id) {
    const Rule& rule = grammar.rules[id];
    for (std::size_t index = 0; index < rule.right.size(); ++index) {
        const SymbolId symbol = rule.right[index];
        if (grammar.is_token(symbol)) {
            continue;
        }
        const std::span<const SymbolId> rest = std::span(rule.right).subspan(index + 1);
        TokenSet added = add_tokens(follow_[symbol], first(rest));
        if (nullable(rest)) {
            added.merge(add_tokens(follow_[symbol], follow_[rule.left]));
        }
        if (!added.empty()) {
            follow_rounds_.back().push_back({symbol, id, std::move(added)});
        }
    }
}

std::vector<LeftRecursion> find_left_recursion(const Grammar& grammar, const Sets& sets) {
    std::vector<LeftRecursion> found;
    for (const SymbolId symbol : grammar.nonterminals()) {
        const std::vector<RuleId> path = left_recursive_path(grammar, sets, symbol, false);
        if (!path.empty()) {
            const std::vector<RuleId> cycle = left_recursive_path(grammar, sets, symbol, true);
            found.push_back({symbol, cycle.empty() ? path : cycle, !cycle.empty()});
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
