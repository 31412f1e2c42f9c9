// The shortest input that leads to a place in the LR automaton, and the shortest that then completes a sentence.
#pragma once

#include "lab/grammar/sentences.h"
#include "lab/grammar/sets.h"

namespace quadc::lab::grammar {

using StateStack = std::vector<StateId>;

/// The shortest stack of symbols that brings the parser to `item` in `state`, in a sentence where `token` follows the
/// item's rule. With no token, anything may follow.
std::optional<Symbols> shortest_prefix(const Grammar& grammar, const Sets& sets, StateId state, Item item,
                                       SymbolId token);

/// The shortest run of tokens that finishes all the rules that a stack has begun.
Sentence shortest_completion(const Grammar& grammar, const SentenceMaker& maker, const StateStack& stack);

} // namespace quadc::lab::grammar
