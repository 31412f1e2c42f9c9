// Proposes declarations for a group of conflicts, and keeps those that work on a copy of the grammar.
#include "lab/advice/advice.h"

#include "lab/advice/trial.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

constexpr std::string_view changes_nothing = "This changes nothing that the parser does.";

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

/// As in `list: %empty | item | list item`, where the mistake is an extra rule and not a missing precedence.
bool reduces_empty_list(const Grammar& grammar, const ConflictGroup& group) {
    return std::ranges::any_of(group.reducing, [&](Item item) {
        const SymbolId list = grammar.rules[item.rule].left;
        const auto lengthens_it = [&](RuleId rule) { return grammar.next_symbol({rule, 0}) == list; };
        return item.dot == 0 && std::ranges::any_of(grammar.symbols[list].rules, lengthens_it);
    });
}

/// True where rules such as `e: e '+' e` or `e: '-' e` meet an operator after an `e`. Either move then leaves the
/// parser able to read the same operator, so the choice decides only how the operands are grouped.
bool is_about_operators(const Grammar& grammar, const ConflictGroup& group) {
    const SymbolId operand = grammar.rules[group.reducing.begin()->rule].left;
    const auto has_operand_before_dot = [&](Item item) {
        const Rule& rule = grammar.rules[item.rule];
        return rule.left == operand && item.dot > 0 && rule.right[item.dot - 1] == operand;
    };
    return std::ranges::all_of(group.reducing, has_operand_before_dot) &&
           std::ranges::all_of(group.shifting,
                               [&](Item item) { return item.dot == 1 && has_operand_before_dot(item); });
}

TokenSet without_precedence(const Grammar& grammar, TokenSet tokens) {
    std::erase_if(tokens, [&](SymbolId token) { return !token || grammar.symbols[token].precedence > 0; });
    return tokens;
}

/// Gives the finished rules a lower precedence than every token, so that the parser shifts.
Trial shifting_trial(const Grammar& grammar, const ConflictGroup& group, const std::string& new_token) {
    Trial trial(grammar);
    const SymbolId shorter = trial.add_token(new_token);
    trial.declare("precedence", {shorter}, -2);
    trial.declare("precedence", without_precedence(grammar, group.tokens), -1);
    for (const Item item : group.reducing) {
        trial.add_prec(item.rule, shorter);
    }
    return trial;
}

/// Gives the operators that have no precedence one level, which is the lowest or the highest.
Trial operator_trial(const Grammar& grammar, const ConflictGroup& group, const std::string& associativity, int level) {
    TokenSet operators = group.tokens;
    for (const Item item : group.reducing) {
        operators.insert(grammar.rules[item.rule].precedence_token);
    }
    Trial trial(grammar);
    trial.declare(associativity, without_precedence(grammar, operators), level);
    for (const Item item : group.reducing) {
        if (!grammar.rules[item.rule].precedence_token) {
            trial.add_prec(item.rule, *group.tokens.begin());
        }
    }
    return trial;
}

std::string_view place_of(int level) {
    return level < 0 ? "before any other precedence line" : "after any other precedence line";
}

std::optional<Advice> keep_grouping(const Grammar& grammar, const ConflictGroup& group) {
    for (const int level : {-1, Trial::tightest}) {
        Trial trial = operator_trial(grammar, group, "right", level);
        if (!trial.declarations().empty() && trial.resolves(group) && trial.keeps_moves_outside({})) {
            return Advice{fmt::format("Bison shifts, so these operators group to the right. To state that, write {}:",
                                      place_of(level)),
                          trial.declarations(), std::string(changes_nothing)};
        }
    }
    return std::nullopt;
}

std::optional<Advice> group_to_the_left(const Grammar& grammar, const ConflictGroup& group) {
    Trial trial = operator_trial(grammar, group, "left", Trial::tightest);
    if (trial.declarations().empty() || !trial.resolves(group) || !trial.keeps_moves_outside(group.conflicts)) {
        return std::nullopt;
    }
    const std::optional<std::string> change = trial.harmless_change();
    if (!change || change->empty()) {
        return std::nullopt;
    }
    return Advice{fmt::format("To group them to the left instead, write {} (a later line binds tighter):",
                              place_of(Trial::tightest)),
                  trial.declarations(), *change};
}

} // namespace

std::vector<Advice> Adviser::advise(const ConflictGroup& group) {
    if (grammar_.settings.is_glr) {
        return {{"A GLR parser tries every move. If more than one succeeds, it reports an ambiguity, unless the rules "
                 "have %dprec or %merge."}};
    }
    const bool is_ambiguous = group.example && group.example->is_ambiguous;
    // The textbook's notation has no declarations.
    const bool may_declare = !grammar_.is_textbook && !deadline_.has_passed();
    if (!group.is_shift_reduce()) {
        // Merging states can add only reduce/reduce conflicts, and none that shows an ambiguity.
        const bool may_come_of_merging = may_declare && group.example && !is_ambiguous;
        if (std::optional<Advice> advice = may_come_of_merging ? avoid_merging_states(group) : std::nullopt) {
            return {std::move(*advice)};
        }
        return {{"Bison takes the earlier rule. No precedence resolves this: merge the rules or make them derive "
                 "different text."}};
    }
    if (!group.example) {
        return {};
    }
    if (!is_ambiguous) {
        return {{"Bison shifts. A precedence would only choose which of these inputs is rejected. Rewrite the rules so "
                 "that the parser can choose later."}};
    }
    std::vector<Advice> advice = may_declare ? advise_on_ambiguity(group) : std::vector<Advice>();
    if (advice.empty()) {
        advice.push_back({"Bison shifts. Rewrite the rules so that only one of them derives this phrase."});
    }
    return advice;
}

std::vector<Advice> Adviser::advise_on_ambiguity(const ConflictGroup& group) {
    const bool reduces_empty = std::ranges::any_of(group.reducing, [](Item item) { return item.dot == 0; });
    const bool is_ending = is_optional_ending(grammar_, group) && !reduces_empty_list(grammar_, group);
    if ((reduces_empty && !is_ending) || group.tokens.contains(end_token)) {
        return {};
    }
    const bool has_operators = is_about_operators(grammar_, group);
    std::vector<Advice> advice;
    if (const std::optional<Advice> keeping = has_operators ? keep_grouping(grammar_, group) : std::nullopt) {
        advice.push_back(*keeping);
    } else if (Trial trial = shifting_trial(grammar_, group, unused_token_name());
               trial.resolves(group) && trial.keeps_moves_outside({})) {
        suggested_tokens_.insert(unused_token_name());
        advice.push_back({fmt::format("Bison shifts, so {} belongs to the nearest rule. To state that, write {}:",
                                      grammar_.text(group.tokens), place_of(-1)),
                          trial.declarations(), std::string(changes_nothing)});
    }
    if (const std::optional<Advice> regrouping = has_operators ? group_to_the_left(grammar_, group) : std::nullopt) {
        if (advice.empty()) {
            advice.push_back({"Bison shifts, so these operators group to the right, because some have no precedence."});
        }
        advice.push_back(*regrouping);
    }
    return advice;
}

std::optional<Advice> Adviser::avoid_merging_states(const ConflictGroup& group) const {
    Trial trial(grammar_);
    trial.set_table_kind("ielr");
    const std::optional<std::string> change = trial.resolves(group) ? trial.harmless_change() : std::nullopt;
    if (!change) {
        return std::nullopt;
    }
    return Advice{"The input so far decides the rule, but LALR(1) merges the states. To keep them apart:",
                  trial.declarations(), *change};
}

std::string Adviser::unused_token_name() const {
    std::string name = "SHORTER";
    for (int count = 2; grammar_.find(name) || suggested_tokens_.contains(name); ++count) {
        name = fmt::format("SHORTER_{}", count);
    }
    return name;
}

} // namespace quadc::lab::grammar
