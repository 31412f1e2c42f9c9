// Puts syntax errors into words that a beginner can act on.
#pragma once

#include "support/source.h"
#include "syntax/token_stream.h"

#include <string>
#include <string_view>

namespace quadc::syntax {

/// The alias of an integer literal. It is "integer constant" in a language such as Pascal, where "integer" is a type.
std::string_view integer_alias(const Vocabulary& vocabulary);

/// "an expression", or "')' or an operator".
std::string describe_expected(const Expectation& accepts, const Vocabulary& vocabulary);

/// "'else'", or "the end of the file".
std::string describe_found(Token token, const Source& source);

} // namespace quadc::syntax
