// Searches for a text on which the two parsers disagree, among sentences drawn from the grammar's own .y file.
#pragma once

#include "lab/compare/difference.h"

namespace quadc::lab::compare {

struct SearchOutcome {
    std::uint64_t tried = 0;
    std::optional<std::string> example{}; ///< shortened until no more tokens can be removed
};

/// Tries a shortest sentence through each rule, and then random ones, some with errors, up to `count` in all.
/// The same seed tries the same texts. Needs Bison and Flex.
SearchOutcome search_for_difference(const BothParsers& parsers, std::uint64_t count, std::uint64_t seed);

} // namespace quadc::lab::compare
