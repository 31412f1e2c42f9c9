// Some mistakes show only far from where they were made: a forgotten `}` or `end`, or in MiniC the `do` of a `while`.
#pragma once

#include "support/diagnostics.h"
#include "syntax/token.h"

#include <span>

namespace quadc::syntax {

/// Adds a note at the likely cause, if there is one. `tokens` are those of the whole file.
void point_to_cause(Diagnostic& error, std::span<const Token> tokens, const Vocabulary& vocabulary,
                    const Source& source);

} // namespace quadc::syntax
