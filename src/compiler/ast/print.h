// Shows a tree: its nodes and, once it has been analysed, its symbols.
#pragma once

#include "ast/tree.h"
#include "support/outline.h"

namespace quadc::ast {

/// After analysis an expression's detail ends in its type. Chains of operators and of `else if` stay lists.
Outline outline_of(const Tree& tree);

/// An Int or a Float, in the fewest digits that give it back.
std::string number_text(ir::Operand number);

/// The symbols that the program declares, by scope and then in order of declaration.
std::vector<const lang::Symbol*> declared_symbols(const Tree& tree);

/// A table, or {"symbols": [{"name", "kind", "type", "scope", "line", "begin", "end", "value"}, ...]}.
/// Only a constant, global or static scalar has a value.
std::string print_symbols(const Tree& tree, const Source& source, Format format);

} // namespace quadc::ast
