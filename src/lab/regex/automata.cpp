// Each automaton is run by itself, so a run shows that the three agree.
#include "lab/regex/automata.h"

namespace quadc::lab::regex {

Automata automata_of(const Source& pattern) {
    Nfa nfa = thompson_nfa(read_pattern(pattern));
    SubsetConstruction subsets = subset_construction(nfa);
    Minimisation minimal = minimise(subsets.dfa);
    return {std::string(pattern.text()), std::move(nfa), std::move(subsets), std::move(minimal)};
}

Run run_on(const Automata& automata, const std::string& text) {
    const Nfa& nfa = automata.nfa;
    Run run{text, {{nfa.closure({Nfa::start}), Dfa::start, Dfa::start}}};
    for (const char byte : text) {
        const Configuration now = run.steps.back();
        if (now.nfa.empty()) {
            break;
        }
        run.steps.push_back({nfa.closure(nfa.move(now.nfa, byte)), automata.subsets.dfa.step(now.dfa, byte),
                             automata.minimal.dfa.step(now.minimal, byte)});
    }
    run.is_accepted = automata.minimal.dfa.accepts_in(run.steps.back().minimal);
    return run;
}

Equivalence compare_patterns(const Automata& first, const Automata& second) {
    Equivalence result{second.pattern, shortest_difference(first.minimal.dfa, second.minimal.dfa)};
    result.is_matched_by_first = result.witness && run_on(first, *result.witness).is_accepted;
    return result;
}

} // namespace quadc::lab::regex
