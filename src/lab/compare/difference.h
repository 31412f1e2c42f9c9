// Finds where a generated parser and the hand-written one differ on one text.
#pragma once

#include "support/source.h"
#include "syntax/reader.h"

#include <optional>

namespace quadc::lab::compare {

/// The two ways of reading one language.
struct BothParsers {
    const lang::Dialect& dialect;
    syntax::Reader generated;
    syntax::Reader handwritten;
};

BothParsers parsers_of(const lang::Dialect& dialect);

struct Difference {
    std::string_view what; ///< "token", "error", or a node of one of the two trees
    Range place;
    std::string generated; ///< what each has there
    std::string handwritten;
    /// The hand-written parser's functions that were running, the outermost first.
    std::vector<std::string_view> calls{};
    bool is_read_by_one = false; ///< at least one of the two finds no error in the text
};

/// Compares the tokens, then the first errors, and for a text without any the parse trees and the syntax trees.
std::optional<Difference> first_difference(const Source& source, const BothParsers& parsers);

/// A diagnostic with both views under it.
std::string describe(const Difference& difference, const Source& source);

} // namespace quadc::lab::compare
