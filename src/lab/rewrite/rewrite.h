// The textbook's two rewritings for top-down parsing: the elimination of left recursion (the Dragon book's algorithm
// 4.19) and left factoring (4.21). The result derives the same sentences, has no left recursion, and has no two
// alternatives that begin with the same symbol. It need not be LL(1).
#pragma once

#include "lab/textbook/productions.h"

namespace quadc::lab::grammar {

/// Substitution can make a grammar exponentially larger, so a result with more symbols in its rules is refused.
constexpr std::size_t most_rewritten_symbols = 20'000;

struct RewriteStep {
    std::string description;
    Productions before; ///< the productions that the step replaced
    Productions after;
};

struct Rewriting {
    std::vector<RewriteStep> steps;
    Productions result;
};

/// New nonterminals get primes in a textbook grammar, and otherwise names that Bison takes.
/// Throws InputError past the limit.
Rewriting rewrite_for_top_down(const Grammar& grammar);

} // namespace quadc::lab::grammar
