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

/// "lr" is the table that Bison's parser uses. The other LR tables ignore precedence.
constexpr std::array<std::string_view, 6> table_names{"ll1", "lr", "lr0", "slr1", "lalr1", "lr1"};

std::string table_text(const Grammar& grammar, std::string_view name);

/// Each of Bison's states with its items and moves.
std::string states_text(const Grammar& grammar);
std::string automaton_dot(const Grammar& grammar);

} // namespace quadc::lab::grammar
