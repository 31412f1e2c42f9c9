// Recognises the mistakes that beginners make, most of them by writing another language, and says what to do instead.
#pragma once

#include "syntax/scanner.h"

#include <string>

namespace quadc::syntax {

/// What is known where a syntax error is met. It is the same for either parser, so both give the same advice.
struct ErrorContext {
    Token leading; ///< the first token of the statement, or of the line if that is later
    Token previous;
    Token current;
    std::string_view expected; ///< as describe_expected words it
    const ScanJob& job;
};

/// What to add to the error for a token that is out of place: "; ...", or nothing.
std::string hint_for_unexpected(const ErrorContext& context);

/// The same, where a `;`, `)` or `]` would let the parser go on.
std::string hint_for_missing(const ErrorContext& context);

/// The same, for a character that begins no token.
std::string hint_for_stray(Range stray, const ScanJob& job);

} // namespace quadc::syntax
