// What an edit did to a grammar or to a scanner.
#pragma once

#include "lab/diff/sentence_search.h"
#include "lab/flex/scanner.h"

namespace quadc::lab::grammar {

struct Comparison {
    std::string report;
    bool differs = false; ///< some input was found that the two treat differently
};

/// The sentence as one of the two grammars spells it. `with_phrases` puts brackets around the phrases that only it has.
std::string witness_text(const ParserPair& pair, std::size_t side, const Witness& witness, bool with_phrases);

Comparison compare_grammars(const Grammar& older, const Grammar& newer, const SearchLimits& limits);

/// Text that is skipped in silence may be split in any way: only what a parser or a user would see is compared.
/// Throws InputError if no difference is certain, but an action whose effect is not certain could make one.
Comparison compare_scanners(const Scanner& older, const Scanner& newer, double seconds);

} // namespace quadc::lab::grammar
