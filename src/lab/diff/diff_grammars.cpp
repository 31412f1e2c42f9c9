// The report on two grammars: rules, states and conflicts, and then the sentences that tell them apart.
#include "lab/diff/diff.h"

#include "lab/analysis/classes.h"
#include "lab/analysis/conflicts.h"
#include "lab/common/columns.h"
#include "lab/parse/spelling.h"
#include "support/lists.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

/// An action in mid-rule is numbered by its place in the file, so all look alike.
std::string rule_signature(const Grammar& grammar, const Rule& rule) {
    const auto name_of = [&](SymbolId symbol) { return grammar.is_action(symbol) ? "{}" : grammar.name(symbol); };
    std::string text = name_of(rule.left);
    for (const SymbolId symbol : rule.right) {
        text += " " + name_of(symbol);
    }
    return text;
}

std::vector<RuleId> rules_only_in(const Grammar& grammar, const Grammar& other) {
    std::map<std::string, int> unmatched;
    for (const Rule& rule : other.rules) {
        ++unmatched[rule_signature(other, rule)];
    }
    return filtered(grammar.rules.ids(),
                    [&](RuleId id) { return --unmatched[rule_signature(grammar, grammar.rules[id])] < 0; });
}

/// For each pair of moves that compete, in words, the tokens on which they do.
using ConflictTokens = std::map<std::string, std::set<std::string>>;

ConflictTokens conflict_tokens_of(const Grammar& grammar) {
    ConflictTokens tokens;
    for (const Conflict& conflict : find_conflicts(grammar)) {
        const std::string rival = conflict.rival ? "reducing " + grammar.text(conflict.rival) : "shifting";
        tokens[rival + " against reducing " + grammar.text(conflict.rule)].insert(grammar.name(conflict.token));
    }
    return tokens;
}

std::set<std::string> conflicts_only_in(const Grammar& grammar, const Grammar& other) {
    ConflictTokens others = conflict_tokens_of(other);
    std::set<std::string> lines;
    for (const auto& [moves, tokens] : conflict_tokens_of(grammar)) {
        std::vector<std::string> own_tokens;
        std::ranges::set_difference(tokens, others[moves], std::back_inserter(own_tokens));
        if (!own_tokens.empty()) {
            lines.insert(fmt::format("on {}, {}", fmt::join(own_tokens, " "), moves));
        }
    }
    return lines;
}

std::set<std::string> precedence_lines(const Grammar& grammar) {
    std::map<int, std::string> levels;
    for (const Symbol& symbol : grammar.symbols) {
        if (symbol.precedence > 0) {
            levels.emplace(symbol.precedence, fmt::format("level {}: %{}", symbol.precedence, symbol.associativity));
            levels[symbol.precedence] += " " + symbol.name;
        }
    }
    std::set<std::string> lines;
    for (const auto& [level, line] : levels) {
        lines.insert(line);
    }
    return lines;
}

std::string lost_and_gained(const std::set<std::string>& older, const std::set<std::string>& newer) {
    std::string out;
    for (const std::string& line : older) {
        out += newer.contains(line) ? "" : "  - " + line + "\n";
    }
    for (const std::string& line : newer) {
        out += older.contains(line) ? "" : "  + " + line + "\n";
    }
    return out;
}

std::string structure_text(const Grammar& older, const Grammar& newer,
                           const std::array<std::vector<RuleId>, 2>& changed) {
    std::string out = fmt::format("Rules: {} -> {}\n", older.rules.size() - 1, newer.rules.size() - 1);
    for (const RuleId rule : changed[0]) {
        out += "  - " + with_line(older, rule) + "\n";
    }
    for (const RuleId rule : changed[1]) {
        out += "  + " + with_line(newer, rule) + "\n";
    }
    if (const std::string levels = lost_and_gained(precedence_lines(older), precedence_lines(newer)); !levels.empty()) {
        out += "Precedence:\n" + levels;
    }
    const ConflictCounts before = count_conflicts(older);
    const ConflictCounts after = count_conflicts(newer);
    out += fmt::format("States: {} -> {}\nConflicts: {} -> {} shift/reduce, {} -> {} reduce/reduce\n",
                       older.state_count(), newer.state_count(), before.shift_reduce, after.shift_reduce,
                       before.reduce_reduce, after.reduce_reduce);
    return out + lost_and_gained(conflicts_only_in(older, newer), conflicts_only_in(newer, older));
}

/// The words, with brackets around the phrases that `others` lacks.
std::string bracketed(std::vector<std::string> words, const std::vector<Phrase>& phrases,
                      const std::vector<Phrase>& others) {
    for (const Phrase& phrase : phrases) {
        if (std::ranges::count(others, phrase) == 0) {
            words[phrase.first].insert(0, "[");
            words[phrase.second - 1] += "]";
        }
    }
    return words.empty() ? "(empty)" : fmt::format("{}", fmt::join(words, " "));
}

std::string witnesses_text(const ParserPair& pair, Difference difference, const std::vector<Witness>& witnesses) {
    const std::size_t side = difference == Difference::OnlyOld ? 0 : 1;
    std::string out = difference == Difference::Grouping
                          ? "\nGrouped differently:\n"
                          : fmt::format("\nAccepted only by {}:\n", pair.grammar(side).file);
    for (const Witness& witness : witnesses) {
        out += "  " + witness_text(pair, side, witness, false) + "\n";
        if (difference == Difference::Grouping) {
            out += in_columns(
                {{"old:", witness_text(pair, 0, witness, true)}, {"new:", witness_text(pair, 1, witness, true)}},
                "    ");
        }
    }
    return out;
}

} // namespace

std::string witness_text(const ParserPair& pair, std::size_t side, const Witness& witness, bool with_phrases) {
    const Spellings spellings = spellings_of(pair.grammar(side));
    const auto word_for = [&](SharedTokenId token) { return show({pair.tokens()[token][side]}, spellings); };
    return bracketed(transformed(witness.sentence, word_for),
                     with_phrases ? witness.phrases[side] : std::vector<Phrase>(), witness.phrases[1 - side]);
}

Comparison compare_grammars(const Grammar& older, const Grammar& newer, const SearchLimits& limits) {
    const std::array<std::vector<RuleId>, 2> changed{rules_only_in(older, newer), rules_only_in(newer, older)};
    const ParserPair pair(older, newer);
    const SearchResult result = search_sentences(pair, changed, limits);

    Comparison comparison{structure_text(older, newer, changed), !result.witnesses.empty()};
    for (const auto& [difference, witnesses] : result.witnesses) {
        comparison.report += witnesses_text(pair, difference, witnesses);
    }
    comparison.report +=
        fmt::format("\n{} every sentence of up to {}{}, and {} for the changes.\n",
                    comparison.differs ? "Searched" : "No difference found in", counted(result.covered_length, "token"),
                    result.covered_length < limits.tokens ? " (then time or memory ran out)" : "",
                    counted(result.targeted_sentences, "sentence"));
    return comparison;
}

} // namespace quadc::lab::grammar
