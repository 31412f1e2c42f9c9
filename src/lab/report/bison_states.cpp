// Prints the states of Bison's own automaton.
#include "lab/report/check_report.h"

#include "lab/common/columns.h"
#include "lab/grammar/tables.h"
#include "support/lists.h"

#include <fmt/format.h>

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

} // namespace quadc::lab::grammar
