// The sets grow by rounds, and each relation is then read off two or three neighbours in a rule.
#include "lab/textbook/operator_precedence.h"

#include "support/failure.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

void require_operator_grammar(const Grammar& grammar) {
    const auto are_nonterminals = [&](SymbolId one, SymbolId next) {
        return !grammar.is_token(one) && !grammar.is_token(next);
    };
    for (const RuleId id : grammar.useful_rules()) {
        const Symbols& right = grammar.rules[id].right;
        if (right.empty() || std::ranges::adjacent_find(right, are_nonterminals) != right.end()) {
            throw InputError(fmt::format("{}:{}: this is not an operator grammar, since the rule {} {}", grammar.file,
                                         grammar.rules[id].line, grammar.text(id),
                                         right.empty() ? "is empty" : "has two nonterminals side by side"));
        }
    }
}

/// LASTVT is FIRSTVT of the rules read backwards.
TerminalSets outer_terminals(const Grammar& grammar, bool backwards) {
    TerminalSets result;
    do {
        std::vector<SetGain>& gains = result.rounds.emplace_back();
        for (const RuleId id : grammar.useful_rules()) {
            Symbols right = grammar.rules[id].right;
            if (backwards) {
                std::ranges::reverse(right);
            }
            TokenSet tokens = grammar.is_token(right[0]) ? TokenSet{right[0]} : result.sets[right[0]];
            if (!grammar.is_token(right[0]) && right.size() > 1) {
                tokens.insert(right[1]);
            }
            const SymbolId left = grammar.rules[id].left;
            if (TokenSet added = add_tokens(result.sets[left], tokens); !added.empty()) {
                gains.push_back({left, id, std::move(added)});
            }
        }
    } while (!result.rounds.back().empty());
    return result;
}

void relate(SymbolId left, char relation, SymbolId right, OperatorTable& table) {
    std::string& cell = table.relations[{left, right}];
    if (cell.find(relation) == std::string::npos) {
        cell.insert(std::ranges::upper_bound(cell, relation), relation);
    }
}

void relate_neighbours(const Grammar& grammar, const Symbols& right, OperatorTable& table) {
    for (std::size_t index = 0; index + 1 < right.size(); ++index) {
        const SymbolId one = right[index];
        const SymbolId next = right[index + 1];
        if (!grammar.is_token(one)) {
            for (const SymbolId last : table.lastvt.sets[one]) {
                relate(last, '>', next, table);
            }
        } else if (grammar.is_token(next)) {
            relate(one, '=', next, table);
        } else {
            for (const SymbolId first : table.firstvt.sets[next]) {
                relate(one, '<', first, table);
            }
            if (index + 2 < right.size()) {
                relate(one, '=', right[index + 2], table);
            }
        }
    }
}

} // namespace

std::string_view OperatorTable::between(SymbolId left, SymbolId right) const {
    const auto found = relations.find({left, right});
    return found == relations.end() ? std::string_view() : found->second;
}

OperatorTable operator_table(const Grammar& grammar) {
    require_operator_grammar(grammar);
    OperatorTable table{outer_terminals(grammar, false), outer_terminals(grammar, true)};
    relate_neighbours(grammar, {end_token, grammar.start(), end_token}, table);
    for (const RuleId rule : grammar.useful_rules()) {
        relate_neighbours(grammar, grammar.rules[rule].right, table);
    }
    return table;
}

} // namespace quadc::lab::grammar
