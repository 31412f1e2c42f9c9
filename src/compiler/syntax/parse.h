// From text to tokens, or to a syntax tree, with any Reader.
#pragma once

#include "ast/tree.h"
#include "support/diagnostics.h"
#include "support/outline.h"
#include "syntax/reader.h"

#include <optional>

namespace quadc::syntax {

/// Every token but the end. Lexical errors are reported, at most one on a line.
std::vector<Token> scan(const Source& source, const lang::Dialect& dialect, const Reader& reader,
                        Diagnostics& diagnostics);

/// Reports lexical and syntax errors, at most one on a line. There is still a tree if each was a missing `;`, `)` or
/// `]`, or a token that could be taken for another. `log`, if given, gets the steps of the parse.
std::optional<ast::Tree> parse(const Source& source, const lang::Dialect& dialect, const Reader& reader,
                               Diagnostics& diagnostics, ParseLog* log = nullptr);

/// Whether `parse` would find a program, and no error in it.
bool is_well_formed(const Source& source, const lang::Dialect& dialect, const Reader& reader);

/// One token a line with its place and its name, or a JSON list of {"kind", "text", "line", "column", "begin", "end"}.
std::string print(const std::vector<Token>& tokens, const Vocabulary& vocabulary, const Source& source, Format format,
                  int name_width = 11);

} // namespace quadc::syntax
