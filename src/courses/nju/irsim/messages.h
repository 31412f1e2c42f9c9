// The errors in a file of irsim's code, and in a program that is compiled to it.
#pragma once

#include "support/diagnostics.h"

namespace quadc::courses::nju::irsim::messages {

// Loading
inline constexpr Message expected{"expected {}{}"};
inline constexpr std::string_view need_blanks = "; blanks must stand between all words, even before ':'";
inline constexpr Message outside_function{
    "this instruction is in no function; the first line must be 'FUNCTION name :'"};
inline constexpr Message repeated_label{"'{}' is already the name of a label or a function"};
inline constexpr Message first_here{"it was first used here"};
inline constexpr Message no_label{"this function has no label '{}'"};
inline constexpr Message no_function{"there is no function '{}'"};
inline constexpr Message no_main{"there is no function 'main'"};
inline constexpr Message bad_size{"the size must be a multiple of 4, from 4 to {}"};
inline constexpr Message late_dec{"DEC must be the first mention of '{}'"};
inline constexpr Message not_a_letter{"irsim takes only a name that begins with a letter after READ or PARAM"};
inline constexpr Message long_constant{"this constant has more than {} digits"};
inline constexpr Message shared_variable{"another function has a variable '{}' too, and irsim takes the two for one"};

// Reading into quadruples
inline constexpr Message late_param{"quadc can translate PARAM only at the start of a function other than 'main'"};
inline constexpr Message few_arguments{"this call needs {} from ARG, but has {}"};
inline constexpr Message unused_argument{"the value of an ARG is still waiting here, because no PARAM has taken it"};
inline constexpr Message uneven_arguments{"the paths that meet here have different numbers of ARG values waiting"};

// Compiling
inline constexpr Message lacks_function{"the target irsim cannot call '{}'; it can only read and write integers"};
inline constexpr Message lacks_operation{"the target irsim has no {}"};

} // namespace quadc::courses::nju::irsim::messages
