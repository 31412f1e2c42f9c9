// What a scanner's action does, worked out by reading it. Nothing is compiled or run, and nothing is guessed: an
// action whose effect is not certain has the outcome Unknown.
#pragma once

#include "lab/flex/definitions.h"

#include <cstdint>
#include <optional>
#include <string>

namespace quadc::lab::grammar {

enum class Outcome : std::uint8_t {
    Skip,      ///< it does not return
    Token,     ///< return X, or return parser::make_X(...)
    Character, ///< return yytext[0]
    End,       ///< return 0, or yyterminate()
    Error,     ///< it throws, exits or returns YYerror
    Unknown,   ///< see `doubt`
};

struct ConditionChange {
    enum Kind : std::uint8_t { Begin, Push, Pop };

    Kind kind = Begin;
    std::string condition{};
};

struct ScanAction {
    Outcome outcome = Outcome::Skip;
    std::string token{}; ///< a name, a character literal or a number
    std::vector<ConditionChange> changes{};
    std::optional<std::size_t> kept_length{}; ///< yyless(n)
    bool joins_next = false;                  ///< yymore()
    bool prints = false;                      ///< it calls printf, ECHO, yyerror or the like
    std::string doubt{};                      ///< why the outcome is Unknown
    bool exits = false;                       ///< it ends the program
};

ScanAction read_action(std::string_view code, const Definitions& definitions);

} // namespace quadc::lab::grammar
