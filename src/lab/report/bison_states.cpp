// Prints the states of Bison's own automaton, and draws it.
#include "lab/report/check_report.h"

#include "lab/common/columns.h"
#include "lab/grammar/tables.h"
#include "support/format.h"
#include "support/lists.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

std::string move_text(const Grammar& grammar, SymbolId symbol, const Cell& cell) {
    std::string text = cell.is_error ? "error (%nonassoc)" : "";
    if (cell.shift) {
        text = fmt::format("{} {}", grammar.is_token(symbol) ? "shift" : "go to", cell.shift.index());
    }
    for (const RuleId rule : cell.reductions) {
        text += (text.empty() ? "" : "  [in conflict with] ") +
                (rule == start_rule ? "accept" : "reduce " + grammar.text(rule));
    }
    return text;
}

} // namespace

std::string states_text(const Grammar& grammar) {
    std::string out;
    for (const StateId state : grammar.states.ids()) {
        const auto row_for = [&](Item item) { return std::vector{grammar.text(item)}; };
        const TextTable items = transformed(grammar.states[state].items, row_for);
        TextTable moves;
        for (const auto& [symbol, cell] : bison_row(grammar.states[state])) {
            moves.push_back({symbol ? grammar.name(symbol) : "(other)", move_text(grammar, symbol, cell)});
        }
        out += fmt::format("{}State {}\n{}{}", out.empty() ? "" : "\n", state.index(), in_columns(items, "  "),
                           in_columns(moves, "      "));
    }
    return out;
}

std::string automaton_dot_opening(std::size_t states) {
    return fmt::format("digraph automaton {{\n  rankdir=LR;\n  node [shape=box, fontname=monospace];\n"
                       "  edge [fontname=monospace];\n{}",
                       states <= most_states_drawn_whole ? "" : "  layout=sfdp;\n  overlap=scale;\n");
}

std::string state_dot(const Grammar& grammar, StateId state, const std::string& label, bool has_conflict,
                      const std::map<SymbolId, StateId>& transitions) {
    std::string out = fmt::format("  {} [label={}{}];\n", state.index(), dot_quoted(label),
                                  has_conflict ? ", color=red, penwidth=2" : "");
    for (const auto& [symbol, target] : transitions) {
        out += fmt::format("  {} -> {} [label={}{}];\n", state.index(), target.index(),
                           dot_quoted(grammar.name(symbol)), grammar.is_token(symbol) ? "" : ", style=dashed");
    }
    return out;
}

std::string automaton_dot(const Grammar& grammar) {
    const bool is_small = grammar.states.size() <= most_states_drawn_whole;
    std::string out = automaton_dot_opening(grammar.states.size());
    for (const StateId id : grammar.states.ids()) {
        const State& state = grammar.states[id];
        std::string label = fmt::format("State {}\n", id.index());
        for (const Item item : state.items) {
            label += is_small || item.dot > 0 || item.rule == start_rule ? grammar.text(item) + "\n" : "";
        }
        const bool has_conflict = std::ranges::count(state.reductions, false, &Reduction::is_taken) > 0;
        out += state_dot(grammar, id, label, has_conflict, state.transitions);
    }
    return out + "}\n";
}

} // namespace quadc::lab::grammar
