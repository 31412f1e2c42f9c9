// Takes the plain productions out of a loaded grammar, and prints them.
#include "lab/textbook/productions.h"

#include "support/lists.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

std::string alternatives_text(const Production& production, std::string_view empty) {
    return joined(production.alternatives, " | ", [&](const Alternative& alternative) {
        return alternative.symbols.empty() ? std::string(empty)
                                           : fmt::format("{}", fmt::join(alternative.symbols, " "));
    });
}

void remove_unproductive(Productions& productions) {
    std::set<std::string> unproductive;
    for (const Production& production : productions) {
        unproductive.insert(production.left);
    }
    const auto is_blocked = [&](const Alternative& alternative) {
        return std::ranges::any_of(alternative.symbols, [&](const auto& name) { return unproductive.contains(name); });
    };
    for (std::size_t before = 0; before != unproductive.size();) {
        before = unproductive.size();
        for (const Production& production : productions) {
            if (!std::ranges::all_of(production.alternatives, is_blocked)) {
                unproductive.erase(production.left);
            }
        }
    }
    for (Production& production : productions) {
        std::erase_if(production.alternatives, is_blocked);
    }
}

} // namespace

Productions productions_of(const Grammar& grammar) {
    Productions productions{{grammar.name(grammar.start())}};
    std::map<SymbolId, std::size_t> places{{grammar.start(), 0}};
    for (const RuleId id : grammar.useful_rules()) {
        const Rule& rule = grammar.rules[id];
        if (grammar.is_action(rule.left)) {
            continue;
        }
        if (places.emplace(rule.left, productions.size()).second) {
            productions.push_back({grammar.name(rule.left)});
        }
        if (std::ranges::count(rule.right, error_token) == 0) {
            const Symbols right = filtered(rule.right, [&](SymbolId symbol) { return !grammar.is_action(symbol); });
            productions[places[rule.left]].alternatives.push_back(
                {transformed(right, [&](SymbolId symbol) { return grammar.name(symbol); }), rule.line});
        }
    }
    return without_useless(std::move(productions));
}

Productions without_useless(Productions productions) {
    remove_unproductive(productions);
    if (productions.front().alternatives.empty()) {
        return {};
    }
    std::set<std::string> reached{productions.front().left};
    for (std::size_t before = 0; before != reached.size();) {
        before = reached.size();
        for (const Production& production : productions) {
            for (const Alternative& alternative : production.alternatives) {
                if (reached.contains(production.left)) {
                    reached.insert(alternative.symbols.begin(), alternative.symbols.end());
                }
            }
        }
    }
    std::erase_if(productions, [&](const Production& production) { return !reached.contains(production.left); });
    return productions;
}

std::string bnf_text(const Production& production) {
    return production.left + " -> " + alternatives_text(production, "ε");
}

std::string bison_text(const Production& production) {
    return production.left + ": " + alternatives_text(production, "%empty") + " ;";
}

} // namespace quadc::lab::grammar
