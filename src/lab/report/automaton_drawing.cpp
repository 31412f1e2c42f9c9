// Draws an LR automaton in Graphviz's language: Bison's own, or one of the textbook's collections of item sets.
#include "lab/report/check_report.h"
#include "lab/report/table_report.h"
#include "support/format.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

namespace quadc::lab::grammar {
namespace {

/// Closures and curved edges make the drawing of a larger automaton too big to read, and slow to lay out.
constexpr std::size_t most_states_drawn_whole = 60;

std::string automaton_dot_opening(std::size_t states) {
    return fmt::format("digraph automaton {{\n  rankdir=LR;\n  node [shape=box, fontname=monospace];\n"
                       "  edge [fontname=monospace];\n{}",
                       states <= most_states_drawn_whole ? "" : "  layout=sfdp;\n  overlap=scale;\n");
}

/// A state and the edges that leave it.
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

} // namespace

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

std::string item_sets_dot(const Grammar& grammar, const TableReport& report) {
    const ItemSets& sets = report.collection->sets;
    std::string out = automaton_dot_opening(sets.size());
    for (const StateId id : sets.ids()) {
        const ItemSet& set = sets[id];
        std::string label = "I" + set.name + "\n";
        const std::size_t shown = sets.size() <= most_states_drawn_whole ? set.items.size() : set.kernel_size;
        for (const LookaheadItem& item : std::span(set.items).first(shown)) {
            label += item_text(grammar, item) + "\n";
        }
        const auto is_conflict = [](const auto& cell) { return cell.second.has_conflict(); };
        out += state_dot(grammar, id, label, std::ranges::any_of(report.rows[id.index()], is_conflict),
                         {set.gotos.begin(), set.gotos.end()});
    }
    return out + "}\n";
}

} // namespace quadc::lab::grammar
