// Turns an input into a grammar's tokens.
#pragma once

#include "lab/flex/scan.h"
#include "lab/parse/spelling.h"
#include "support/diagnostics.h"

#include <memory>

namespace quadc::lab::grammar {

struct Token {
    SymbolId symbol; ///< none if the grammar has no such token; `error` if the scanner found a fault
    Range range;
    std::shared_ptr<const Diagnostic> fault{}; ///< for those two cases, what to say when the parser gets this far
};

/// Always ends with the end token.
using Tokens = std::vector<Token>;

/// By the grammar's conventions, taking the longest match. Blanks are skipped, and so are C's comments, unless the
/// grammar has tokens for them.
Tokens tokenize(const Conventions& conventions, const Source& input);

/// From a scanner's matches. Text that no rule matches gets a warning.
/// Throws InputError if the scan stopped at an action whose effect is not certain.
Tokens tokenize(const Grammar& grammar, const Scanner& scanner, const Scan& result, const Source& input,
                Diagnostics& diagnostics);

/// A token that a scanner calls `name`, which the grammar may lack.
Token named_token(SymbolId symbol, std::string_view name, Range range);

/// For a compiled program that did not ask for all the tokens: makes the parser say so, if it gets that far.
void mark_unread_rest(Tokens& tokens);

/// The end token, placed just after the last of the others.
void add_end(Tokens& tokens);

} // namespace quadc::lab::grammar
