// Puts syntax errors into words that a beginner can act on.
#pragma once

#include "syntax/token_stream.h"

#include <string>

namespace quadc::syntax {

/// "an expression", or "')' or an operator".
std::string describe_expected(const Expectation& accepts, const Vocabulary& vocabulary);

/// "'else'", or "the end of the file".
std::string describe_found(Token token, const Source& source);

/// More to say of an error at `current` that comes of writing C; else nothing. `expected` is as described above.
std::string hint_for_unexpected(Token previous, Token current, std::string_view expected, const ScanJob& job);

/// The same, for a `;` that is missing between two tokens of one line.
std::string hint_for_semicolon(Token previous, Token current, const ScanJob& job);

} // namespace quadc::syntax
