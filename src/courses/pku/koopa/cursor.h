// Where the Koopa scanner is, and what it says of text that is no token.
#pragma once

#include "support/source.h"

#include <string>

namespace quadc::courses::pku::koopa {

struct Cursor {
    const Source& source;
    Range token{};
    Range comment{}; ///< the opening of the last block comment

    std::string describe_bad_symbol() const;
    std::string describe_bad_number() const;
    std::string describe_bad_word() const;
    std::string describe_stray() const;
};

/// A token's text for a message. A very long one is cut short.
std::string shown(const Source& source, Range token);

} // namespace quadc::courses::pku::koopa
