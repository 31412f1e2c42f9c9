// Prints the parsing tables and the states, and draws the automaton.
#include "lab/report/check_report.h"

#include "lab/analysis/classes.h"
#include "lab/bison/load.h"
#include "lab/common/columns.h"
#include "lab/grammar/tables.h"
#include "support/format.h"
#include "support/lists.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

std::string numbered_rules(const Grammar& grammar) {
    TextTable rows;
    for (const RuleId rule : grammar.rules.ids()) {
        if (grammar.rules[rule].is_useful) {
            rows.push_back({fmt::format("{:3}", rule.index()), with_line(grammar, rule)});
        }
    }
    return "Rules\n" + in_columns(rows) + "\n";
}

/// The tokens that rules use, with the end last as in the textbook.
Symbols token_columns(const Grammar& grammar) {
    TokenSet used;
    for (const Rule& rule : grammar.rules) {
        used.insert(rule.right.begin(), rule.right.end());
    }
    Symbols columns = grammar.tokens();
    std::erase_if(columns, [&](SymbolId token) { return token == end_token || !used.contains(token); });
    columns.push_back(end_token);
    return columns;
}

TextTable heading(const Grammar& grammar, std::string corner, const Symbols& columns) {
    TextTable rows{{std::move(corner)}};
    for (const SymbolId symbol : columns) {
        rows.back().push_back(symbol ? grammar.name(symbol) : "(other)");
    }
    return rows;
}

std::string ll1_text(const Grammar& grammar) {
    const Symbols columns = token_columns(grammar);
    TextTable rows = heading(grammar, "", columns);
    for (auto& [left, row] : ll1_table(grammar, Sets(grammar))) {
        rows.push_back({grammar.name(left)});
        for (const SymbolId token : columns) {
            rows.back().push_back(joined(row[token], "/", [](RuleId rule) { return std::to_string(rule.index()); }));
        }
    }
    return "LL(1) table: the rule to predict. A cell with several is a conflict.\n" + in_columns(rows);
}

std::string cell_text(const Grammar& grammar, SymbolId symbol, const Cell& cell) {
    std::string text = cell.is_error ? "err" : "";
    if (cell.shift) {
        text = (grammar.is_token(symbol) ? "s" : "") + std::to_string(cell.shift.index());
    }
    for (const RuleId rule : cell.reductions) {
        text += (text.empty() ? "" : "/") + (rule == start_rule ? "acc" : "r" + std::to_string(rule.index()));
    }
    return text;
}

std::string lr_text(const Grammar& grammar, std::string_view name) {
    const Sets sets(grammar);
    const Automaton states =
        name == "lr" ? grammar.states : plain_automaton(grammar, name == "lr1" ? "canonical-lr" : "lalr");
    Symbols columns = token_columns(grammar);
    columns.emplace_back();
    const Symbols nonterminals = grammar.nonterminals();
    columns.insert(columns.end(), nonterminals.begin(), nonterminals.end());

    TextTable rows = heading(grammar, "state", columns);
    for (const StateId id : states.ids()) {
        const State& state = states[id];
        Row row = name == "lr0"    ? lr0_row(grammar, state)
                  : name == "slr1" ? slr1_row(grammar, sets, state)
                                   : bison_row(state);
        rows.push_back({std::to_string(id.index())});
        for (const SymbolId symbol : columns) {
            rows.back().push_back(cell_text(grammar, symbol, row[symbol]));
        }
    }
    return "LR table: s shifts to a state, r reduces a rule, a bare number is a goto. A cell with several is a "
           "conflict.\n" +
           in_columns(rows);
}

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

std::string table_text(const Grammar& grammar, std::string_view name) {
    return numbered_rules(grammar) + (name == "ll1" ? ll1_text(grammar) : lr_text(grammar, name));
}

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

std::string automaton_dot(const Grammar& grammar) {
    // Closures and curved edges make the drawing of a large automaton too big to read, and slow to lay out.
    const bool is_small = grammar.states.size() <= 60;
    std::string out = "digraph automaton {\n  rankdir=LR;\n  node [shape=box, fontname=monospace];\n"
                      "  edge [fontname=monospace];\n";
    out += is_small ? "" : "  layout=sfdp;\n  overlap=scale;\n";
    for (const StateId id : grammar.states.ids()) {
        const State& state = grammar.states[id];
        std::string label = fmt::format("State {}\n", id.index());
        for (const Item item : state.items) {
            label += is_small || item.dot > 0 || item.rule == start_rule ? grammar.text(item) + "\n" : "";
        }
        const bool has_conflict = std::ranges::count(state.reductions, false, &Reduction::is_taken) > 0;
        out += fmt::format("  {} [label={}{}];\n", id.index(), dot_quoted(label),
                           has_conflict ? ", color=red, penwidth=2" : "");
        for (const auto& [symbol, target] : state.transitions) {
            out += fmt::format("  {} -> {} [label={}{}];\n", id.index(), target.index(),
                               dot_quoted(grammar.name(symbol)), grammar.is_token(symbol) ? "" : ", style=dashed");
        }
    }
    return out + "}\n";
}

} // namespace quadc::lab::grammar
