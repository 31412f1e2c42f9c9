// Deterministic finite automata: the subset construction (the Dragon book's algorithm 3.20), minimisation by
// partitions (3.39), and the comparison of two automata. As in the book, the dead state is left out.
#pragma once

#include "lab/regex/nfa.h"

namespace quadc::lab::regex {

/// The number of states can be exponential in the length of the pattern.
constexpr std::size_t most_dfa_states = 2000;

/// The sum of the sizes of the subsets, which decides the time of the construction and the length of its table.
constexpr std::size_t most_subset_members = 200'000;

using DfaStateId = Id<struct RegexDfaStateTag>;

struct DfaState {
    bool is_accepting = false;
    std::vector<DfaStateId> next{}; ///< for each input symbol; none leads to the dead state
};

struct Dfa {
    /// Bytes that the pattern does not tell apart make one input symbol.
    std::vector<ByteSet> alphabet;
    IdVector<DfaStateId, DfaState> states{};

    static constexpr DfaStateId start{0};

    /// Both take none for the dead state.
    DfaStateId step(DfaStateId state, char byte) const;
    bool accepts_in(DfaStateId state) const { return state && states[state].is_accepting; }
};

/// The NFA states that a DFA state stands for, and how they were first found: as ε-closure(move(from, symbol)).
struct Subset {
    NfaStates states;
    NfaStates moved; ///< before the closure
    DfaStateId from{};
    std::size_t symbol = 0;
};

struct SubsetConstruction {
    Dfa dfa;
    IdVector<DfaStateId, Subset> subsets{};
};

/// Throws InputError past a limit.
SubsetConstruction subset_construction(const Nfa& nfa);

/// Groups of states, in the order of their first members.
using Partition = std::vector<std::vector<DfaStateId>>;

struct Minimisation {
    Dfa dfa;                       ///< it has a state for each group of the last partition
    std::vector<Partition> rounds; ///< from the accepting and the other states, until no group splits
};

Minimisation minimise(const Dfa& dfa);

/// A shortest string that just one of the two accepts, unless they are equivalent.
std::optional<std::string> shortest_difference(const Dfa& one, const Dfa& other);

} // namespace quadc::lab::regex
