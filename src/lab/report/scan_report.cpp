// Prints matches and rules, and draws the DFA.
#include "lab/report/scan_report.h"

#include "lab/common/bytes.h"
#include "lab/common/columns.h"
#include "support/format.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace quadc::lab::grammar {
namespace {

std::string changes_text(const ScanAction& action) {
    std::string text;
    for (const ConditionChange& change : action.changes) {
        const bool is_push = change.kind == ConditionChange::Push;
        text += change.kind == ConditionChange::Pop ? " pop" : (is_push ? " push " : " BEGIN ") + change.condition;
    }
    return text;
}

std::string rule_text(const ScanRule& rule) {
    return rule.is_default() ? "no rule matches" : fmt::format("line {}: {}", rule.written.line, rule.pattern());
}

/// The edges out of a state, without those that only lead to the default rule.
std::map<DfaStateId, ByteSet> edges_from(const Scanner& scanner, DfaStateId state) {
    std::map<DfaStateId, ByteSet> edges;
    for (std::size_t byte = 0; byte < ByteSet().size(); ++byte) {
        if (const DfaStateId target = scanner.dfa.step(state, static_cast<char>(byte))) {
            edges[target].set(byte);
        }
    }
    std::erase_if(edges, [&](const auto& edge) {
        const DfaState& target = scanner.dfa.states[edge.first];
        return !target.accepted.empty() && scanner.rules[target.accepted.front()].is_default() &&
               std::ranges::none_of(target.next, [](DfaStateId next) { return static_cast<bool>(next); });
    });
    return edges;
}

std::string dfa_node(const Scanner& scanner, DfaStateId state) {
    const std::vector<PatternId>& accepted = scanner.dfa.states[state].accepted;
    if (accepted.empty() || scanner.rules[accepted.front()].is_default()) {
        return fmt::format("  {};\n", state.index());
    }
    const ScanRule& rule = scanner.rules[accepted.front()];
    const std::string label = fmt::format("{}: {} (line {})", state.index(),
                                          outcome_text(rule.action) + changes_text(rule.action), rule.written.line);
    return fmt::format("  {} [peripheries=2, label={}];\n", state.index(), dot_quoted(label));
}

} // namespace

std::string scan_text(const Scanner& scanner, const Scan& scan, const Source& input) {
    TextTable rows{{"at", "text", "result", "rule"}};
    for (const Match& match : scan.matches) {
        const LineColumn place = input.locate(match.range.begin);
        rows.push_back({fmt::format("{}:{}", place.line, place.column), excerpt(match.text(input.text())),
                        result_text(match, input.text()) + changes_text(*match.action), rule_text(*match.rule)});
        for (const Rival& rival : match.rivals) {
            const std::string why = rival.length == match.length
                                        ? "as long, but later"
                                        : fmt::format("shorter, {} of {}", rival.length, counted(match.length, "byte"));
            rows.push_back({"", "", "", fmt::format("  beats {}  ({})", rule_text(*rival.rule), why)});
        }
    }
    const std::string& condition = scanner.conditions[scan.last_condition];
    return in_columns(rows) + (scan.last_condition == 0 ? "" : "The input ends in the condition " + condition + ".\n");
}

std::string rules_text(const Scanner& scanner) {
    std::set<PatternId> winners;
    for (const DfaState& state : scanner.dfa.states) {
        if (!state.accepted.empty()) {
            winners.insert(state.accepted.front());
        }
    }
    TextTable rows{{"line", "pattern", "result"}};
    for (const PatternId id : scanner.rules.ids()) {
        if (const ScanRule& rule = scanner.rules[id]; !rule.is_default()) {
            rows.push_back({std::to_string(rule.written.line), rule.pattern(),
                            outcome_text(rule.action) + changes_text(rule.action),
                            winners.contains(id) ? "" : "never wins: earlier rules match all that it does"});
        }
    }
    return fmt::format("{}: {}, {}\n\n{}", scanner.file, counted(rows.size() - 1, "rule"),
                       counted(scanner.dfa.states.size() - 1, "DFA state"), in_columns(rows));
}

std::string dfa_dot(const Scanner& scanner) {
    std::string out = "digraph dfa {\n  rankdir=LR;\n  node [fontname=monospace];\n  edge [fontname=monospace];\n";
    std::vector<DfaStateId> reached;
    const auto add_start = [&](DfaStateId state, const std::string& name) {
        out +=
            fmt::format("  start{0} [shape=plain, label={1}];\n  start{0} -> {0};\n", state.index(), dot_quoted(name));
        reached.push_back(state);
    };
    for (std::size_t condition = 0; condition < scanner.conditions.size(); ++condition) {
        const DfaStateId within_line = Dfa::start(condition, false);
        const DfaStateId at_line_start = Dfa::start(condition, true);
        add_start(within_line, scanner.conditions[condition]);
        if (scanner.dfa.states[at_line_start].next != scanner.dfa.states[within_line].next) {
            add_start(at_line_start, scanner.conditions[condition] + " ^");
        }
    }
    std::set<DfaStateId> seen(reached.begin(), reached.end());
    for (std::size_t index = 0; index < reached.size(); ++index) {
        const DfaStateId state = reached[index];
        out += dfa_node(scanner, state);
        for (const auto& [target, bytes] : edges_from(scanner, state)) {
            out += fmt::format("  {} -> {} [label={}];\n", state.index(), target.index(), dot_quoted(set_text(bytes)));
            if (seen.insert(target).second) {
                reached.push_back(target);
            }
        }
    }
    return out + "}\n";
}

} // namespace quadc::lab::grammar
