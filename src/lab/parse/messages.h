// What `quadc grammar parse` can say about an input.
#pragma once

#include "support/diagnostics.h"

namespace quadc::lab::grammar::messages {

inline constexpr Message syntax_error{"syntax error: unexpected {}{}"};
inline constexpr Message endless_parse{
    "the parser would loop for ever here without reading a token, reducing the rule {} (line {})"};
inline constexpr Message no_token_matches{
    "unexpected {}; no token of the grammar matches it (--scanner takes a .l file)"};
inline constexpr Message no_rule_matches{"no rule of {} matches this, so Flex echoes it and goes on"};
inline constexpr Message caught_by_default{"only the rule . ({}:{}) matches this, and it prints but returns no token"};
inline constexpr Message ends_in_condition{"the input ends while the scanner is in its condition {}"};
inline constexpr Message scanner_jams{"no rule of {} matches this"};
inline constexpr Message scanner_error{"the scanner's rule {} ({}:{}) reports an error"};
inline constexpr Message stopped_reading{"the compiled program stopped reading its input here"};
inline constexpr Message program_failed{"the compiled program ended with status {} on this input"};
inline constexpr Message foreign_token{"the scanner returns {}, which the grammar does not have"};

} // namespace quadc::lab::grammar::messages
