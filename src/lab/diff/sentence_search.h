// Looks for sentences on which two grammars' parsers disagree. Whether there is one is undecidable in general.
#pragma once

#include "lab/diff/parser_pair.h"

namespace quadc::lab::grammar {

enum class Difference : std::uint8_t { OnlyOld, OnlyNew, Grouping };

struct Witness {
    SharedSentence sentence;
    Phrases phrases;
};

struct SearchLimits {
    std::size_t tokens = 8;
    double seconds = 10;
};

struct SearchResult {
    std::map<Difference, std::vector<Witness>> witnesses; ///< a few of each kind, the shortest first
    std::size_t covered_length = 0;                       ///< every sentence up to this length was tried
    std::size_t targeted_sentences = 0;                   ///< the sentences that were generated to use what changed
};

/// `changed` has the rules that only the old grammar has, and those that only the new one has.
SearchResult search_sentences(const ParserPair& pair, const std::array<std::vector<RuleId>, 2>& changed,
                              const SearchLimits& limits);

} // namespace quadc::lab::grammar
