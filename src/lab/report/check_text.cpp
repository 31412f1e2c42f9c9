// The report on a grammar, as text. The conflicts come last, so that they stay on the screen of a terminal.
#include "lab/report/check_report.h"

#include "lab/advice/advice.h"
#include "lab/analysis/classes.h"
#include "lab/common/columns.h"
#include "lab/parse/spelling.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace quadc::lab::grammar {
namespace {

std::string section(std::string_view title, const std::string& body) {
    return fmt::format("\n{}\n{}", title, body.empty() ? "  none\n" : body);
}

std::string sets_section(const Grammar& grammar, const Sets& sets) {
    TextTable rows;
    for (const SymbolId symbol : grammar.nonterminals()) {
        rows.push_back({grammar.name(symbol), "FIRST", grammar.text(sets.first(symbol))});
        rows.push_back({sets.nullable(symbol) ? "  (nullable)" : "", "FOLLOW", grammar.text(sets.follow(symbol))});
    }
    return section("Nullable, FIRST and FOLLOW", in_columns(rows, "  "));
}

std::string recursion_section(const Grammar& grammar, const Sets& sets) {
    TextTable rows;
    for (const LeftRecursion& recursion : find_left_recursion(grammar, sets)) {
        std::string name = grammar.name(recursion.symbol) + (recursion.is_cycle ? " (a cycle: it derives itself)" : "");
        for (const RuleId rule : recursion.rules) {
            rows.push_back({std::exchange(name, ""), with_line(grammar, rule)});
        }
    }
    return section("Left recursion", in_columns(rows, "  "));
}

std::string useless_section(const Grammar& grammar) {
    TextTable rows;
    for (const UselessSymbol& useless : find_useless_symbols(grammar)) {
        rows.push_back({grammar.name(useless.symbol), std::string(useless.reason)});
    }
    for (const RuleId id : grammar.rules.ids()) {
        if (grammar.rules[id].is_useful && !grammar.rules[id].is_reduced) {
            rows.push_back({with_line(grammar, id), "it loses all its conflicts, and is never reduced"});
        }
    }
    return section("Useless symbols and rules", in_columns(rows, "  "));
}

std::string classes_section(const Grammar& grammar, const Sets& sets) {
    TextTable rows;
    for (const Membership& membership : classify(grammar, sets)) {
        const std::string why =
            fmt::format("{} ({} in all)", membership.reason, counted(membership.conflicts, "conflict"));
        rows.push_back(
            {std::string(membership.name), membership.holds() ? "yes" : "no", membership.holds() ? "" : why});
        for (const std::string& rule : membership.rules) {
            rows.push_back({"", "", "  " + rule});
        }
    }
    return section("Classes, ignoring precedence declarations", in_columns(rows, "  "));
}

std::string resolved_section(const Grammar& grammar) {
    TextTable rows;
    for (const StateId state : grammar.states.ids()) {
        for (const Resolution& resolution : grammar.states[state].resolutions) {
            rows.push_back({fmt::format("state {}", state.index()), with_line(grammar, resolution.rule),
                            "before " + grammar.name(resolution.token), resolution.choice, resolution.reason});
        }
    }
    return section("Conflicts resolved by precedence", in_columns(rows, "  "));
}

std::string reading_text(const Reading& reading, const Spellings& spellings) {
    return (reading.before.empty() ? "" : show(reading.before, spellings) + " ") + "•" +
           (reading.after.empty() ? "" : " " + show(reading.after, spellings));
}

std::string example_text(const Grammar& grammar, const ConflictGroup& group, const Spellings& spellings) {
    if (!group.example) {
        return "     No example was found in the time allowed (--seconds).\n";
    }
    const Conflict& conflict = group.conflicts.front();
    const auto by = [&](RuleId rule) {
        return rule ? fmt::format("reducing line {}", grammar.rules[rule].line) : std::string("shifting");
    };
    const auto& [first, second] = group.example->readings;
    if (group.example->is_ambiguous) {
        return fmt::format("     Example with two trees:  {}\n", reading_text(first, spellings)) +
               in_columns({{by(conflict.rival), first.structure}, {by(conflict.rule), second.structure}}, "       ");
    }
    return "     Examples that the next token does not tell apart:\n" +
           in_columns({{by(conflict.rival), reading_text(first, spellings)},
                       {by(conflict.rule), reading_text(second, spellings)}},
                      "       ");
}

std::string advice_text(const Advice& advice) {
    const auto indented = [](const std::string& declaration) { return "       " + declaration + "\n"; };
    return "     " + advice.text + "\n" + joined(advice.declarations, "", indented) +
           (advice.effect.empty() ? "" : "     " + advice.effect + "\n");
}

std::string group_text(const Grammar& grammar, const ConflictGroup& group, const Spellings& spellings) {
    std::set<std::uint32_t> states;
    for (const Conflict& conflict : group.conflicts) {
        states.insert(conflict.state.index());
    }
    std::string out = fmt::format("{} on {}, in state{} {}\n",
                                  counted(group.conflicts.size(), std::string(group.kind()) + " conflict"),
                                  grammar.text(group.tokens), states.size() > 1 ? "s" : "", fmt::join(states, " "));
    TextTable rows;
    for (const Item item : group.reducing) {
        rows.push_back({"reduce", with_line(grammar, item)});
    }
    for (const Item item : group.shifting) {
        rows.push_back({"shift", with_line(grammar, item)});
    }
    return out + in_columns(rows, "       ") + example_text(grammar, group, spellings);
}

std::string conflicts_section(const Grammar& grammar, const Sets& sets, double seconds) {
    const ConflictCounts found = count_conflicts(grammar);
    const ConflictCounts expected = expected_conflicts(grammar);
    std::string out =
        fmt::format("\nConflicts: {} shift/reduce, {} reduce/reduce", found.shift_reduce, found.reduce_reduce);
    if (expected != ConflictCounts()) {
        out += fmt::format(" (the file expects {} and {})", expected.shift_reduce, expected.reduce_reduce);
    }
    out += "\n";
    const Spellings spellings = spellings_of(grammar);
    int number = 0;
    Adviser adviser(grammar);
    for (const ConflictGroup& group : explain_conflicts(grammar, sets, seconds)) {
        out += fmt::format("\n{:3}. {}", ++number, group_text(grammar, group, spellings));
        out += joined(adviser.advise(group), "", advice_text);
    }
    return out;
}

} // namespace

std::string check_text(const Grammar& grammar, const CheckRequest& request) {
    const auto wants = [&](std::string_view name) {
        return request.sections.empty() || std::ranges::count(request.sections, name) > 0;
    };
    const Sets sets(grammar);
    // The counts leave out what Bison adds: the start rule, and the end and error tokens.
    std::string out =
        fmt::format("{}: {}, {}, {}, {}\n", grammar.file, counted(grammar.rules.size() - 1, "rule"),
                    counted(grammar.tokens().size() - 2, "token"),
                    counted(grammar.nonterminals().size(), "nonterminal"), counted(grammar.state_count(), "state"));
    out += wants("sets") ? sets_section(grammar, sets) : "";
    out += wants("recursion") ? recursion_section(grammar, sets) : "";
    out += wants("useless") ? useless_section(grammar) : "";
    out += wants("classes") ? classes_section(grammar, sets) : "";
    out += request.with_resolved ? resolved_section(grammar) : "";
    out += wants("conflicts") ? conflicts_section(grammar, sets, request.example_seconds) : "";
    return out;
}

} // namespace quadc::lab::grammar
