// What the reports call states and edges. NFA states are numbers, and DFA states are letters, as in the Dragon book.
#pragma once

#include "lab/regex/automata.h"

#include <functional>
#include <string>

namespace quadc::lab::regex {

/// Either of the two ways below to name a state.
using NameOf = std::function<std::string(DfaStateId)>;

/// A to Z, and then AA, AB and so on. The dead state is "-".
std::string dfa_name(DfaStateId state);

/// A state of the minimal DFA has the name of the first state in its group.
std::string minimal_name(const Automata& automata, DfaStateId state);

/// "a", "[0-9]" or "ε"
std::string label_text(const ByteSet& bytes);

/// The subexpression that a fragment was built from.
std::string fragment_text(const Automata& automata, const Fragment& fragment);

} // namespace quadc::lab::regex
