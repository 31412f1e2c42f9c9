// Runs a scanner on a text as Flex's own loop does: the longest match wins, and among equals the earliest rule.
#pragma once

#include "lab/flex/scanner.h"

#include <memory>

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

    /// From a compiled scanner, a text that is not a piece of the input, as after unput.
    std::optional<std::string> other_text{};

    std::string_view text(std::string_view input) const {
        return other_text ? *other_text : input.substr(range.begin, range.end - range.begin);
    }
};

struct Scan {
    std::vector<Match> matches;
    std::size_t last_condition = 0;

    /// What the actions of a compiled scanner were seen to do. Its matches point here.
    std::vector<std::unique_ptr<ScanAction>> observed{};
};

enum class Rivals : std::uint8_t { Ignored, Listed };

/// The scan stops at the first action whose effect is not certain, which is then its last match.
/// The matches point into the scanner. Throws InputError if the scanner would go on for ever without reading.
Scan scan(const Scanner& scanner, std::string_view text, Rivals rivals = Rivals::Ignored);

/// Throws InputError, which names the rule and the remedies, if the scan stopped at an action that is not certain.
void require_certain(const Scanner& scanner, const Scan& scan, const Source& input);

/// Fills in the length and the rivals of a match that a compiled scanner made at `start`.
void add_rivals(const Scanner& scanner, std::string_view text, std::size_t start, Match& match);

/// The name, character literal or number that a match returns; empty if it returns no token.
std::string token_name(const Match& match, std::string_view text);

/// The result of an action: its token, or "(skip)", "(error)" and the like.
std::string outcome_text(const ScanAction& action);

/// The same for one match.
std::string result_text(const Match& match, std::string_view text);

} // namespace quadc::lab::grammar
