// Groups conflicts, and works out which precedence declarations they lack.
#include "lab/analysis/conflicts.h"

#include "lab/bison/load.h"
#include "lab/grammar/tables.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

ConflictGroup group_of_one(const Grammar& grammar, const Conflict& conflict) {
    ConflictGroup group{{conflict}};
    group.tokens.insert(conflict.token);
    for (const Item item : grammar.states[conflict.state].items) {
        const SymbolId next = grammar.next_symbol(item);
        if (!next && (item.rule == conflict.rule || item.rule == conflict.rival)) {
            group.reducing.insert(item);
        } else if (next == conflict.token && !conflict.rival) {
            group.shifting.insert(item);
        }
    }
    return group;
}

/// A rule that the token merely begins is a bystander, and no cause.
bool is_cause(const ConflictGroup& group, RuleId rule) {
    return std::ranges::any_of(group.reducing, [&](Item item) { return item.rule == rule; }) ||
           std::ranges::any_of(group.shifting, [&](Item item) { return item.rule == rule && item.dot > 0; });
}

bool share_a_cause(const ConflictGroup& one, const ConflictGroup& other) {
    const auto causes_both = [&](Item item) { return is_cause(other, item.rule) && is_cause(one, item.rule); };
    return one.kind() == other.kind() &&
           (std::ranges::any_of(other.reducing, causes_both) || std::ranges::any_of(other.shifting, causes_both));
}

void absorb(ConflictGroup& group, ConflictGroup& other) {
    group.conflicts.insert(group.conflicts.end(), other.conflicts.begin(), other.conflicts.end());
    group.reducing.merge(other.reducing);
    group.shifting.merge(other.shifting);
    group.tokens.merge(other.tokens);
    other.conflicts.clear();
}

std::vector<ConflictGroup> group_conflicts(const Grammar& grammar) {
    std::vector<ConflictGroup> groups;
    for (const Conflict& conflict : find_conflicts(grammar)) {
        groups.push_back(group_of_one(grammar, conflict));
        for (auto older = groups.rbegin() + 1, newer = groups.rbegin(); older != groups.rend(); ++older) {
            if (share_a_cause(*older, *newer)) {
                absorb(*older, *newer);
                newer = older;
            }
        }
        std::erase_if(groups, [](const ConflictGroup& group) { return group.conflicts.empty(); });
    }
    return groups;
}

/// True for the dangling else and its like: the token would make the finished rule into a longer one.
bool is_optional_ending(const Grammar& grammar, const ConflictGroup& group) {
    return std::ranges::all_of(group.shifting, [&](Item shift) {
        return std::ranges::any_of(group.reducing, [&](Item reduce) {
            const Rule& longer = grammar.rules[shift.rule];
            const Rule& shorter = grammar.rules[reduce.rule];
            return shift.dot == reduce.dot &&
                   std::ranges::equal(shorter.right, std::span(longer.right).first(shift.dot));
        });
    });
}

/// As in `list: %empty | item | list item`, where the fault is a rule too many and no rank is lacking.
bool reduces_empty_list(const Grammar& grammar, const ConflictGroup& group) {
    return std::ranges::any_of(group.reducing, [&](Item item) {
        const SymbolId list = grammar.rules[item.rule].left;
        const auto lengthens_it = [&](RuleId rule) { return grammar.next_symbol({rule, 0}) == list; };
        return item.dot == 0 && std::ranges::any_of(grammar.symbols[list].rules, lengthens_it);
    });
}

std::string prec_mark(const Grammar& grammar, RuleId rule, std::string_view token) {
    return fmt::format("{} %prec {}   (on line {})", grammar.text(rule), token, grammar.rules[rule].line);
}

void advise_on_ending(const Grammar& grammar, ConflictGroup& group) {
    group.advice =
        fmt::format("Bison shifts, so {} goes with the nearest rule. To say so, declare, above any other level:",
                    grammar.text(group.tokens));
    group.declarations.emplace_back("%precedence SHORTER");
    TokenSet unranked = group.tokens;
    std::erase_if(unranked, [&](SymbolId token) { return grammar.symbols[token].precedence > 0; });
    if (!unranked.empty()) {
        group.declarations.push_back("%precedence " + grammar.text(unranked));
    }
    for (const Item item : group.reducing) {
        group.declarations.push_back(prec_mark(grammar, item.rule, "SHORTER"));
    }
}

void advise_on_operators(const Grammar& grammar, ConflictGroup& group) {
    TokenSet unranked;
    for (const Conflict& conflict : group.conflicts) {
        const SymbolId rule_token = grammar.rules[conflict.rule].precedence_token;
        // %precedence gives a rank, but cannot settle a tie.
        const bool is_tie =
            rule_token && grammar.symbols[rule_token].precedence == grammar.symbols[conflict.token].precedence;
        for (const SymbolId token : {rule_token, conflict.token}) {
            if (token && (grammar.symbols[token].precedence == 0 || is_tie)) {
                unranked.insert(token);
            }
        }
    }
    group.advice = "To settle it, rank the operators with %left or %right, one line a level, the loosest first:";
    if (!unranked.empty()) {
        group.declarations.push_back("%left " + grammar.text(unranked));
    }
    for (const Item item : group.reducing) {
        if (!grammar.rules[item.rule].precedence_token) {
            group.declarations.push_back(prec_mark(grammar, item.rule, grammar.name(*group.tokens.begin())));
        }
    }
}

/// True if the two rules of each conflict meet only because LALR(1) merges states that LR(1) keeps apart.
bool comes_of_merging(const ConflictGroup& group, const Automaton& unmerged) {
    for (const State& state : unmerged) {
        Row row = bison_row(state);
        for (const Conflict& conflict : group.conflicts) {
            const std::vector<RuleId>& rules = row[conflict.token].reductions;
            if (std::ranges::count(rules, conflict.rule) > 0 && std::ranges::count(rules, conflict.rival) > 0) {
                return false;
            }
        }
    }
    return true;
}

/// Merging can add only reduce/reduce conflicts, and none that shows an ambiguity.
void advise_on_merging(const Grammar& grammar, std::vector<ConflictGroup>& groups) {
    std::optional<Automaton> unmerged;
    for (ConflictGroup& group : groups) {
        if (group.is_shift_reduce() || !group.example || group.example->is_ambiguous) {
            continue;
        }
        if (!unmerged) {
            unmerged = plain_automaton(grammar, "ielr");
        }
        if (comes_of_merging(group, *unmerged)) {
            group.advice = "The input so far would settle it, but LALR(1) merges the states. To keep them apart:";
            group.declarations = {"%define lr.type ielr"};
        }
    }
}

void advise(const Grammar& grammar, ConflictGroup& group) {
    const bool is_ambiguous = group.example && group.example->is_ambiguous;
    const bool reduces_empty = std::ranges::any_of(group.reducing, [](Item item) { return item.dot == 0; });
    if (!group.is_shift_reduce()) {
        group.advice = "Bison takes the earlier rule. No precedence settles this: merge the rules or tell them apart.";
    } else if (is_ambiguous && is_optional_ending(grammar, group) && !reduces_empty_list(grammar, group)) {
        advise_on_ending(grammar, group);
    } else if (is_ambiguous && !reduces_empty && !group.tokens.contains(end_token)) {
        advise_on_operators(grammar, group);
    } else if (is_ambiguous) {
        group.advice = "Bison shifts. Rewrite the rules so that only one of them derives this phrase.";
    } else if (group.example) {
        group.advice = "Bison shifts. A precedence would only choose which of these inputs is lost: rewrite the rules "
                       "so that the choice can wait.";
    }
}

} // namespace

std::vector<Conflict> find_conflicts(const Grammar& grammar) {
    std::vector<Conflict> conflicts;
    for (const StateId state : grammar.states.ids()) {
        for (const auto& [token, cell] : bison_row(grammar.states[state])) {
            if (cell.shift && !cell.reductions.empty()) {
                conflicts.push_back({state, token, cell.reductions.front()});
            }
            for (std::size_t index = 1; index < cell.reductions.size(); ++index) {
                conflicts.push_back({state, token, cell.reductions[index], cell.reductions.front()});
            }
        }
    }
    return conflicts;
}

ConflictCounts count_conflicts(const Grammar& grammar) {
    ConflictCounts counts;
    for (const Conflict& conflict : find_conflicts(grammar)) {
        ++(conflict.rival ? counts.reduce_reduce : counts.shift_reduce);
    }
    return counts;
}

ConflictCounts expected_conflicts(const Grammar& grammar) {
    const ParserSettings& settings = grammar.settings;
    return {settings.expected_shift_reduce, settings.is_glr ? settings.expected_reduce_reduce : 0};
}

bool has_unexpected_conflicts(const Grammar& grammar) {
    const ConflictCounts found = count_conflicts(grammar);
    const ConflictCounts expected = expected_conflicts(grammar);
    return found.shift_reduce > expected.shift_reduce || found.reduce_reduce > expected.reduce_reduce;
}

std::vector<ConflictGroup> explain_conflicts(const Grammar& grammar, const Sets& sets, double seconds) {
    const SentenceMaker maker(grammar);
    const Deadline deadline(seconds);
    std::vector<ConflictGroup> groups = group_conflicts(grammar);
    for (ConflictGroup& group : groups) {
        if (!deadline.has_passed()) {
            // A share for each group, so that a hard one does not starve the rest.
            const Deadline share(seconds / static_cast<double>(groups.size()));
            group.example = find_example(grammar, sets, maker, group.conflicts.front(), share);
        }
        advise(grammar, group);
    }
    advise_on_merging(grammar, groups);
    return groups;
}

} // namespace quadc::lab::grammar
