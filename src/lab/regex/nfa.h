// Thompson's construction of a nondeterministic finite automaton (the Dragon book's algorithm 3.23).
#pragma once

#include "lab/regex/pattern.h"
#include "support/id.h"

namespace quadc::lab::regex {

constexpr std::size_t most_nfa_states = 5000;

using NfaStateId = Id<struct NfaStateTag>;

/// Sorted.
using NfaStates = std::vector<NfaStateId>;

struct NfaEdge {
    NfaStateId target;
    ByteSet bytes{}; ///< none for ε
};

/// The part of the automaton that one subexpression became.
struct Fragment {
    Range range;
    std::string_view construction; ///< "symbol", "union" and so on
    NfaStateId start;
    NfaStateId end;
};

struct Nfa {
    IdVector<NfaStateId, std::vector<NfaEdge>> edges; ///< out of each state
    std::vector<Fragment> fragments;                  ///< in the order in which they were finished

    static constexpr NfaStateId start{0};
    NfaStateId accepting() const { return NfaStateId(edges.size() - 1); }

    /// The states that ε-edges alone lead to from these, and these themselves.
    NfaStates closure(NfaStates states) const;

    /// The states that one edge with this byte leads to from these.
    NfaStates move(const NfaStates& states, char byte) const;
};

/// States are numbered from left to right, as in the book. Throws InputError past the limit.
Nfa thompson_nfa(const Pattern& pattern);

} // namespace quadc::lab::regex
