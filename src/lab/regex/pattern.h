// A regular expression as a tree. The notation is Flex's, with the textbook's ε for the empty string.
#pragma once

#include "lab/common/bytes.h"
#include "support/source.h"

#include <optional>
#include <vector>

namespace quadc::lab::regex {

using grammar::ByteSet;

/// This also limits the depth of the tree, so walks over it may recurse.
constexpr std::size_t longest_pattern = 2000;

struct Pattern {
    enum Kind : std::uint8_t { Empty, Bytes, Concatenation, Union, Repetition };

    Kind kind = Empty;
    Range range{};
    ByteSet bytes{};
    std::vector<Pattern> parts{}; ///< a union has two, and a repetition one
    std::size_t least = 0;        ///< how often a repetition repeats
    std::optional<std::size_t> most{};
};

/// Shows the fault with a caret and throws InputError if the text is not a pattern.
Pattern read_pattern(const Source& source);

} // namespace quadc::lab::regex
