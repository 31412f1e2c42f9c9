// The leftmost or the rightmost derivation that a parse tree stands for (the Dragon book, 4.2.3).
#pragma once

#include "lab/grammar/grammar.h"
#include "support/outline.h"

namespace quadc::lab::grammar {

/// Each step repeats the whole sentential form, so a longer derivation is refused.
constexpr std::size_t most_derivation_steps = 1000;

enum class DerivationOrder : std::uint8_t { Leftmost, Rightmost };

struct DerivationStep {
    Symbols form;          ///< the sentential form after the step
    RuleId rule{};         ///< none in the first, whose form is the start symbol
    std::size_t place = 0; ///< of the nonterminal that was replaced
};

/// Throws InputError past the limit.
std::vector<DerivationStep> derivation_of(const Grammar& grammar, const Outline& tree, DerivationOrder order);

} // namespace quadc::lab::grammar
