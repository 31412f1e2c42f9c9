// Writes a recursive-descent parser in C++ for an LL(1) grammar (the Dragon book, 4.4.1).
#pragma once

#include "lab/grammar/grammar.h"

namespace quadc::lab::grammar {

/// A whole program, which reads standard input and exits with 0 if that is a sentence, and otherwise with 1. It has a
/// function for each nonterminal, and a scanner that finds tokens as `grammar parse` does without a .l file.
/// Rules that have `error` are left out. Throws InputError if the grammar is not LL(1).
std::string descent_parser(const Grammar& grammar);

} // namespace quadc::lab::grammar
