// A grammar as plain lists of names: the form in which it is read from a .bnf file, rewritten, and written out again.
#pragma once

#include "lab/grammar/grammar.h"

namespace quadc::lab::grammar {

using Names = std::vector<std::string>;

struct Alternative {
    Names symbols;
    int line = 0; ///< in a .bnf file
};

/// A nonterminal with all its alternatives.
struct Production {
    std::string left;
    std::vector<Alternative> alternatives{};
};

/// The first is that of the start symbol. A name that is no left side is a terminal.
using Productions = std::vector<Production>;

/// The useful rules, without their actions and without the rules that have `error`.
Productions productions_of(const Grammar& grammar);

/// Leaves out the nonterminals that derive no string or cannot be reached, with the alternatives that use them.
/// The result is empty if the start symbol derives no string.
Productions without_useless(Productions productions);

/// "E -> E + T | T"
std::string bnf_text(const Production& production);

/// "e: e '+' t | t ;"
std::string bison_text(const Production& production);

} // namespace quadc::lab::grammar
