// Puts syntax errors into words that a beginner can act on.
#pragma once

#include "support/source.h"
#include "syntax/token_stream.h"

#include <string>

namespace quadc::syntax {

/// "an expression", or "')' or an operator".
std::string describe_expected(const Expectation& accepts, const Vocabulary& vocabulary);

/// "'else'", or "the end of the file".
std::string describe_found(Token token, const Source& source);

} // namespace quadc::syntax
