// The errors that are found while a syntax tree is built.
#pragma once

#include "support/diagnostics.h"

namespace quadc::ast::messages {

inline constexpr Message from_action{"{}"};
inline constexpr Message too_deep{"this is nested more than {} levels deep"};
inline constexpr Message integer_too_large{"this number is too large for {}; the greatest is 2147483647"};
inline constexpr Message float_too_large{"this number is too large for {}"};
inline constexpr Message bad_octal{"a number that begins with 0 is octal, and cannot have the digit '{}'"};
inline constexpr Message only_decimal{"{} has only decimal numbers, which do not begin with 0"};
inline constexpr Message no_floats{"{} has no float numbers"};
inline constexpr Message no_characters{"{} has no character constants; write the character's code"};
inline constexpr Message not_one_character{"a character constant holds one ASCII character; a string goes in \"...\""};
inline constexpr Message unknown_escape{"unknown escape '\\{}'; a backslash itself is written '\\\\'"};

} // namespace quadc::ast::messages
