// Lexical and syntax errors. A letter is the error's code in the BUAA course.
#pragma once

#include "support/diagnostics.h"

namespace quadc::syntax::messages {

inline constexpr Message stray{"unexpected {}"};
inline constexpr Message open_comment{"this comment is never closed; end it with '{}'"};
inline constexpr Message open_string{"this string is not closed on its line; end it with '\"'"};
inline constexpr Message open_character{"this character constant is not closed; a backslash is '\\\\', a quote '\\''"};
inline constexpr Message half_operator{"there is no operator '{0}'; did you mean '{0}{0}'?", 'a'};
inline constexpr Message bad_format{"in {} a format cannot hold '{}' here; '%' must begin '%d', and '\\' '\\n'", 'a'};

inline constexpr Message missing_semicolon{"missing ';'", 'i'};
inline constexpr Message missing_parenthesis{"missing ')'", 'j'};
inline constexpr Message missing_bracket{"missing ']'", 'k'};
inline constexpr Message unexpected{"expected {}, but found {}"};

// Added to an error that comes of writing C.
inline constexpr Message no_preprocessor{"; there is no preprocessor, and the library needs no #include"};
inline constexpr Message no_such_keyword{"; {} has no '{}'"};
inline constexpr Message no_suffix{"; a number cannot be followed by letters"};
inline constexpr Message no_void_list{"; an empty list of parameters is written '()'"};
inline constexpr Message no_prototypes{"; there are no prototypes, so define a function above its first call"};
inline constexpr Message no_type_here{"; there are no casts, and a variable is declared before its 'for'"};
inline constexpr Message no_inner_assignment{"; an assignment is a statement of its own, and '==' compares"};
inline constexpr Message no_inner_function{"; if a function begins here, the one before it lacks a '}}'"};
inline constexpr Message no_such_operator{"; there is no operator '{}', so write the assignment out in full"};

inline constexpr Message stray_end{"this 'end' closes nothing, because 'do' is missing from a 'while' before it"};
inline constexpr Message open_while{"without 'do' after its test, this loop takes no 'end'"};

} // namespace quadc::syntax::messages
