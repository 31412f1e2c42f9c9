// MiniC has a `while` with `do` and `end`, and one with neither. Forgetting the `do` shows only later, at the `end`.
#pragma once

#include "support/diagnostics.h"
#include "syntax/token.h"

#include <span>

namespace quadc::syntax {

/// Whether the error is an unexpected `end`.
bool is_at_stray_end(const Diagnostic& error, const Source& source);

/// Rewords such an error, if a `while` with no `do` stands before it. `tokens` are those of the whole file.
void blame_open_while(Diagnostic& error, std::span<const Token> tokens, const Vocabulary& vocabulary);

} // namespace quadc::syntax
