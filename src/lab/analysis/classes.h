// Which of the textbook's five classes a grammar is in. Precedence declarations play no part.
#pragma once

#include "lab/grammar/grammar.h"
#include "lab/grammar/sets.h"

namespace quadc::lab::grammar {

struct Membership {
    std::string_view name;            ///< "LL(1)", "LR(0)", "SLR(1)", "LALR(1)" or "LR(1)"
    std::size_t conflicts = 0;        ///< the cells of the class's table that have several entries
    std::string reason{};             ///< what goes wrong in the first of them
    std::vector<std::string> rules{}; ///< the rules or items that meet there, with their lines

    bool holds() const { return conflicts == 0; }
};

Membership ll1_membership(const Grammar& grammar, const Sets& sets);

/// All five, in the order of the list above.
std::vector<Membership> classify(const Grammar& grammar, const Sets& sets);

/// "sum: sum • '+' term  (line 12)"
std::string with_line(const Grammar& grammar, Item item);
std::string with_line(const Grammar& grammar, RuleId rule);

} // namespace quadc::lab::grammar
