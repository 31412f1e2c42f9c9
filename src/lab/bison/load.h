// From a .y file to a Grammar, by way of Bison's XML report.
#pragma once

#include "lab/grammar/grammar.h"
#include "support/source.h"

namespace quadc::lab::grammar {

/// Conflicts are no obstacle. Throws InputError if Bison refuses the file, and UsageError if Bison is missing.
Grammar load_grammar(const Source& source);

/// The automaton that Bison makes of the same rules with no precedence and no default reductions.
/// `table_kind` is a value of lr.type: "lalr", "ielr" or "canonical-lr".
Automaton plain_automaton(const Grammar& grammar, std::string_view table_kind);

/// The automaton that Bison makes of a grammar whose precedences or table kind were changed after it was loaded.
/// A level may be negative, for a lower precedence than any that the file declares.
Automaton rebuilt_automaton(const Grammar& grammar);

} // namespace quadc::lab::grammar
