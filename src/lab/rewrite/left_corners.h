// Finds the left recursion and the cycles in a list of productions. A left corner of a nonterminal is a symbol with
// which a derivation from it can begin. A nonterminal is left-recursive if its left corners lead back to it.
#pragma once

#include "lab/textbook/productions.h"

#include <map>
#include <set>
#include <string>

namespace quadc::lab::grammar {

using NameSet = std::set<std::string>;
using NameGraph = std::map<std::string, NameSet>;

/// The nonterminals that can derive the empty string.
NameSet nullable_in(const Productions& productions);

/// For each nonterminal, the symbols that can come first in one step of a derivation from it.
NameGraph left_corners_in(const Productions& productions);

/// The names that one or more edges lead to.
NameSet reached_from(const NameGraph& graph, const std::string& origin);

/// The names that lie on a cycle with this one. It is among them unless there are none.
NameSet cycle_through(const NameGraph& graph, const std::string& origin);

} // namespace quadc::lab::grammar
