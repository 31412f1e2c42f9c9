// What `quadc grammar check` prints.
#pragma once

#include "lab/grammar/grammar.h"

#include <array>

namespace quadc::lab::grammar {

constexpr std::array<std::string_view, 5> section_names{"sets", "recursion", "useless", "classes", "conflicts"};

struct CheckRequest {
    std::vector<std::string> sections{}; ///< of the text report; none for all
    bool with_resolved = false;          ///< also the conflicts that precedence settled
    double example_seconds = 1;
};

std::string check_text(const Grammar& grammar, const CheckRequest& request);
std::string check_json(const Grammar& grammar, const CheckRequest& request);

/// Each of Bison's states with its items and moves.
std::string states_text(const Grammar& grammar);
std::string automaton_dot(const Grammar& grammar);

/// Closures and curved edges make the drawing of a larger automaton too big to read, and slow to lay out.
constexpr std::size_t most_states_drawn_whole = 60;

/// The parts of a drawing: its first lines, and a state with the edges out of it.
std::string automaton_dot_opening(std::size_t states);
std::string state_dot(const Grammar& grammar, StateId state, const std::string& label, bool has_conflict,
                      const std::map<SymbolId, StateId>& transitions);

} // namespace quadc::lab::grammar
