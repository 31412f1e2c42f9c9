// What `quadc regex` prints. docs/textbook.md lists the keys of the JSON.
#pragma once

#include "lab/regex/automata.h"

#include <array>

namespace quadc::lab::regex {

constexpr std::array<std::string_view, 3> automaton_names{"nfa", "dfa", "minimal"};

struct RegexReport {
    Automata automata;
    std::vector<std::string> shown{}; ///< the names of the automata to print or draw; JSON always has all three
    std::vector<Run> runs{};
    std::optional<Equivalence> equivalence{};

    bool shows(std::string_view name) const;
};

std::string regex_text(const RegexReport& report);
std::string regex_json(const RegexReport& report);
std::string regex_dot(const RegexReport& report);

} // namespace quadc::lab::regex
