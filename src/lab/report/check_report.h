// What `quadc grammar check` prints.
#pragma once

#include "lab/grammar/grammar.h"

#include <array>

namespace quadc::lab::grammar {

constexpr std::array<std::string_view, 5> section_names{"sets", "recursion", "useless", "classes", "conflicts"};

struct CheckRequest {
    std::vector<std::string> sections{}; ///< those that the text report shows; empty for all
    bool with_resolved = false;          ///< also the conflicts that precedence resolved
    double example_seconds = 1;
};

std::string check_text(const Grammar& grammar, const CheckRequest& request);
std::string check_json(const Grammar& grammar, const CheckRequest& request);

/// Each of Bison's states with its items and actions.
std::string states_text(const Grammar& grammar);

/// The states with their transitions, and those with a conflict in red.
std::string automaton_dot(const Grammar& grammar);

} // namespace quadc::lab::grammar
