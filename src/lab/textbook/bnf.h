// Grammars in the textbook's notation, such as `E -> E + T | T`.
#pragma once

#include "lab/textbook/productions.h"
#include "support/source.h"

namespace quadc::lab::grammar {

/// Throws InputError, with a place and a caret, if the text is not in the notation.
Productions read_bnf(const Source& source);

/// The grammar with Bison's LALR(1) automaton. The states have the textbook's numbers, and the one that Bison adds
/// comes last. Rules are numbered in the order of their lines.
Grammar load_productions(const Productions& productions, const std::string& file);

/// Loads a file whose name ends in .bnf as the textbook's notation, and any other as a Bison grammar.
Grammar load_any_grammar(const Source& source);

} // namespace quadc::lab::grammar
