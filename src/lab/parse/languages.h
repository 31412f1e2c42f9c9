// Tokens from the scanner of one of quadc's languages, for a grammar that may be an edited copy or someone else's.
#pragma once

#include "lab/parse/tokens.h"
#include "lang/dialect.h"

namespace quadc::lab::grammar {

/// The language of a grammar that is quadc's own or a copy of it, as its api.namespace shows; else null.
const lang::Dialect* own_dialect(const Grammar& grammar);

/// The dialect's .l file.
std::filesystem::path scanner_file(const lang::Dialect& dialect);

/// NullCat's tokens come from its compiled scanner, since code outside the .l file decides which line breaks count.
Tokens nullcat_tokens(const Grammar& grammar, const Source& input, Diagnostics& diagnostics);

/// Fits a borrowed scanner's tokens to a grammar. A token whose name the grammar lacks is found by its text, and a
/// quoted token that the scanner lacks, such as "do" or "+=", replaces the tokens that spell it.
Tokens fitted_to(const Grammar& grammar, const Conventions& conventions, const Tokens& tokens, const Source& input);

/// Turns the keywords that the dialect lacks back into names, as quadc does.
void apply_plain_words(const lang::Dialect& dialect, const Conventions& conventions, const Source& input,
                       Tokens& tokens);

} // namespace quadc::lab::grammar
