// Runs a scanner on a text as Flex's own loop does: the longest match wins, and among equals the earliest rule.
#pragma once

#include "lab/flex/scanner.h"

namespace quadc::lab::grammar {

struct Rival {
    const ScanRule* rule;
    std::size_t length; ///< of its own longest match
};

struct Match {
    const ScanRule* rule = nullptr;
    const ScanAction* action = nullptr; ///< the rule's, or the map's for this text
    Range range{};                      ///< yytext
    std::size_t condition = 0;
    std::size_t length = 0;      ///< what was compared with the rivals, trailing context included
    std::vector<Rival> rivals{}; ///< the other rules that matched here, the longest first
    DfaStateId state_at_end{};   ///< where the automaton stood if the text ran out: more text could change the match
};

struct Scan {
    std::vector<Match> matches;
    std::size_t last_condition = 0;
};

enum class Rivals : std::uint8_t { Ignored, Listed };

/// The matches point into the scanner. Throws InputError if the scanner would go on for ever without reading.
Scan scan(const Scanner& scanner, std::string_view text, Rivals rivals = Rivals::Ignored);

/// The name, character literal or number that a match returns; empty if it returns no token.
std::string token_name(const Match& match, std::string_view text);

} // namespace quadc::lab::grammar
