// A grammar is in a class when no cell of the class's table has two entries.
#include "lab/analysis/classes.h"

#include "lab/bison/load.h"
#include "lab/grammar/tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace quadc::lab::grammar {
namespace {

std::string line_note(int line) {
    return line > 0 ? fmt::format("  (line {})", line) : "";
}

std::string ll1_reason(const Grammar& grammar, const Sets& sets, SymbolId token, const std::vector<RuleId>& rules) {
    const auto begins_with_token = [&](RuleId rule) { return sets.first(grammar.rules[rule].right).contains(token); };
    const std::string& left = grammar.name(grammar.rules[rules.front()].left);
    switch (std::ranges::count_if(rules, begins_with_token)) {
    case 0: return fmt::format("more than one rule of {} derives the empty string", left);
    case 1: return fmt::format("{} can begin {}, and can also follow an empty {}", grammar.name(token), left, left);
    default: return fmt::format("more than one rule of {} can begin with {}", left, grammar.name(token));
    }
}

std::vector<std::string> conflicting_items(const Grammar& grammar, const State& state, SymbolId token,
                                           const Cell& cell) {
    std::vector<std::string> lines;
    for (const RuleId rule : cell.reductions) {
        lines.push_back("reduce " + with_line(grammar, Item{rule, grammar.rules[rule].right.size()}));
    }
    const auto shift = std::ranges::find(state.items, token, [&](Item item) { return grammar.next_symbol(item); });
    if (shift != state.items.end()) {
        lines.push_back("shift  " + with_line(grammar, *shift));
    }
    return lines;
}

/// `reason` has a {} for the token of the first conflict.
Membership lr_membership(const Grammar& grammar, std::string_view name, std::string_view reason,
                         const Automaton& states, const std::function<Row(const State&)>& row_of) {
    Membership membership{name};
    for (const State& state : states) {
        for (const auto& [token, cell] : row_of(state)) {
            if (cell.has_conflict() && ++membership.conflicts == 1) {
                membership.reason = fmt::format(fmt::runtime(reason), grammar.name(token));
                membership.rules = conflicting_items(grammar, state, token, cell);
            }
        }
    }
    return membership;
}

} // namespace

Membership ll1_membership(const Grammar& grammar, const Sets& sets) {
    Membership membership{"LL(1)"};
    std::vector<RuleId> causes;
    for (const auto& [left, row] : ll1_table(grammar, sets)) {
        for (const auto& [token, rules] : row) {
            if (rules.size() > 1 && ++membership.conflicts == 1) {
                membership.reason = ll1_reason(grammar, sets, token, rules);
                causes = rules;
            }
        }
    }
    if (const std::vector<LeftRecursion> recursions = find_left_recursion(grammar, sets); !recursions.empty()) {
        membership.reason = grammar.name(recursions.front().symbol) + " is left-recursive";
        causes = recursions.front().rules;
    }
    for (const RuleId rule : causes) {
        membership.rules.push_back(with_line(grammar, rule));
    }
    return membership;
}

std::vector<Membership> classify(const Grammar& grammar, const Sets& sets) {
    const Automaton states = plain_automaton(grammar, "lalr");
    const Membership lr0 = lr_membership(grammar, "LR(0)", "without looking at the next token, it cannot choose",
                                         states, [&](const State& state) { return lr0_row(grammar, state); });
    const Membership slr1 = lr_membership(grammar, "SLR(1)", "FOLLOW sets allow more than one move on {}", states,
                                          [&](const State& state) { return slr1_row(grammar, sets, state); });
    Membership lalr1 =
        lr_membership(grammar, "LALR(1)", "its lookaheads allow more than one move on {}", states, bison_row);

    // IELR(1) has a conflict exactly when canonical LR(1) has, and far fewer states.
    const Membership lr1 = lr_membership(grammar, "LR(1)", "after the very same input, {} allows more than one move",
                                         lalr1.holds() ? states : plain_automaton(grammar, "ielr"), bison_row);
    if (lr1.holds() && !lalr1.holds()) {
        lalr1.reason = "it merges LR(1) states that have the same items, and then " + lalr1.reason;
    }
    return {ll1_membership(grammar, sets), lr0, slr1, lalr1, lr1};
}

std::string with_line(const Grammar& grammar, Item item) {
    return grammar.text(item) + line_note(grammar.rules[item.rule].line);
}

std::string with_line(const Grammar& grammar, RuleId rule) {
    return grammar.text(rule) + line_note(grammar.rules[rule].line);
}

} // namespace quadc::lab::grammar
