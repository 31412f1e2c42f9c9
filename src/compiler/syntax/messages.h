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
inline constexpr Message no_addresses{"there is no operator '&', and no 'scanf'; input is read with 'x = {}();'", 'a'};

inline constexpr Message rest_unchecked{"the search for more syntax errors ends here; fix the earlier ones first"};

inline constexpr Message from_scanner{"{}"};
inline constexpr Message from_action{"{}"};
inline constexpr std::string_view rejected_silently =
    "the grammar rejects the text that ends here; to say why, call error(@1, \"...\") before YYERROR or YYABORT";

/// What is expected outside any function.
inline constexpr std::string_view a_definition = "a declaration or a function";

// Added to an error that comes from a common mistake. The tables in common_mistakes.cpp have the rest.
inline constexpr Message no_such_keyword{"; {} has no '{}'"};
inline constexpr Message mistyped_keyword{"; was '{}' meant to be '{}'?"};
inline constexpr Message unscanned_keyword{"; the grammar has the keyword '{}', but the scanner reads it as a name"};
inline constexpr Message keyword_as_name{"; a keyword cannot be a name"};
inline constexpr Message no_suffix{"; a number cannot be followed by letters"};
inline constexpr Message no_implied_product{"; a product needs its '*'"};
inline constexpr Message no_type_in_call{"; an argument is written without its type"};
inline constexpr Message no_bare_declaration{"; a declaration can be a body only inside braces"};
inline constexpr Message no_outer_statement{"; a statement must stand inside a function"};
inline constexpr Message no_inner_function{"; if a function begins here, the one before it lacks a '}}'"};

// For a mistake that shows far from its place.
inline constexpr Message stray_end{"this 'end' closes nothing, because 'do' is missing from a 'while' before it"};
inline constexpr Message open_while{"without 'do' after its test, this loop takes no 'end'"};
inline constexpr Message still_open{"this '{}' has not had its '{}'"};
inline constexpr Message brace_not_closed{"by the indentation, it is this '{{' that lacks its '}}'"};
inline constexpr Message brace_not_opened{"by the indentation, this '}}' lacks its '{{'"};

} // namespace quadc::syntax::messages
