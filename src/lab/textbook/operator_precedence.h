// The operator-precedence relations of a grammar, from FIRSTVT and LASTVT (which some books call LEADING and TRAILING).
//
// FIRSTVT(A) has the terminals that can be the first terminal of a string that A derives, after at most one
// nonterminal. LASTVT(A) has those that can be the last.
#pragma once

#include "lab/grammar/sets.h"

namespace quadc::lab::grammar {

struct TerminalSets {
    std::map<SymbolId, TokenSet> sets;
    SetRounds rounds;
};

struct OperatorTable {
    TerminalSets firstvt;
    TerminalSets lastvt;

    /// For a terminal on the stack and the next terminal, the relations that hold: some of '<', '=' and '>'.
    std::map<std::pair<SymbolId, SymbolId>, std::string> relations{};

    /// Empty where no relation holds. More than one is a conflict.
    std::string_view between(SymbolId left, SymbolId right) const;
};

/// Throws InputError if a rule is empty or has two nonterminals side by side.
OperatorTable operator_table(const Grammar& grammar);

} // namespace quadc::lab::grammar
