// All that `quadc regex` computes: the three automata of a pattern, their runs on strings, and a comparison.
#pragma once

#include "lab/regex/dfa.h"

namespace quadc::lab::regex {

struct Automata {
    std::string pattern;
    Nfa nfa;
    SubsetConstruction subsets;
    Minimisation minimal;
};

/// Throws InputError for a faulty pattern, and past a limit.
Automata automata_of(const Source& pattern);

/// Where each automaton stands after some of a string.
struct Configuration {
    NfaStates nfa;
    DfaStateId dfa;
    DfaStateId minimal;
};

struct Run {
    std::string text;
    std::vector<Configuration> steps; ///< at the start and after each byte, until the automata have no state left
    bool is_accepted = false;
};

Run run_on(const Automata& automata, const std::string& text);

struct Equivalence {
    std::string other_pattern;
    std::optional<std::string> witness; ///< a shortest string that just one of the patterns matches
    bool is_matched_by_first = false;
};

Equivalence compare_patterns(const Automata& first, const Automata& second);

} // namespace quadc::lab::regex
