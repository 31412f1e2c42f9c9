// Puts syntax errors into words that a beginner can act on.
#pragma once

#include "syntax/token_stream.h"

#include <string>

namespace quadc::syntax {

/// "an expression", or "')' or an operator".
std::string describe_expected(const Expectation& accepts, const Vocabulary& vocabulary);

/// "'else'", or "the end of the file".
std::string describe_found(Token token, const Source& source);

/// More to say if the error is at one of C's operators that our languages lack; else nothing.
std::string hint_for(Token previous, Token current, const Source& source);

} // namespace quadc::syntax
