// The automaton that Flex built, read back from the tables in its output. States keep Flex's numbers.
#pragma once

#include "support/id.h"

#include <array>
#include <string_view>
#include <vector>

namespace quadc::lab::grammar {

using DfaStateId = Id<struct DfaStateTag>;

/// Counts the rules that have a pattern, in the order written. Flex's default rule is the last.
using PatternId = Id<struct PatternTag>;

struct DfaState {
    std::vector<DfaStateId> next;     ///< by class of byte; none where the automaton stops
    std::vector<PatternId> accepted;  ///< the rules that match here, the winner first
    std::vector<PatternId> head_ends; ///< the rules r/s of varying length whose r may end here
};

/// How much of a match of r/s is r, the part that the scanner takes.
struct TrailingContext {
    enum Kind : std::uint8_t { None, FixedHead, FixedTail, Varying };

    Kind kind = None;
    std::size_t length = 0;
};

struct Dfa {
    std::array<std::size_t, 256> classes{}; ///< bytes that no pattern tells apart share a class
    IdVector<DfaStateId, DfaState> states;
    IdVector<PatternId, TrailingContext> contexts;

    static DfaStateId start(std::size_t condition, bool at_line_start) {
        return DfaStateId(1 + 2 * condition + (at_line_start ? 1 : 0));
    }

    DfaStateId step(DfaStateId state, char byte) const {
        return states[state].next[classes[static_cast<unsigned char>(byte)]];
    }
};

/// Takes what `run_flex` returns.
Dfa read_dfa(std::string_view flex_output);

} // namespace quadc::lab::grammar
