// Names for states and edges.
#include "lab/regex/names.h"

namespace quadc::lab::regex {

std::string dfa_name(DfaStateId state) {
    constexpr std::size_t letters = 26;
    if (!state) {
        return "-";
    }
    const std::string before = state.index() < letters ? "" : dfa_name(DfaStateId(state.index() / letters - 1));
    return before + static_cast<char>('A' + state.index() % letters);
}

std::string minimal_name(const Automata& automata, DfaStateId state) {
    return dfa_name(state ? automata.minimal.rounds.back()[state.index()].front() : state);
}

std::string label_text(const ByteSet& bytes) {
    return bytes.none() ? "ε" : grammar::set_text(bytes);
}

std::string fragment_text(const Automata& automata, const Fragment& fragment) {
    const Range range = fragment.range;
    return range.begin == range.end ? "ε" : automata.pattern.substr(range.begin, range.end - range.begin);
}

} // namespace quadc::lab::regex
