// The two parsers' steps on one text, side by side.
#pragma once

#include "lab/compare/difference.h"

namespace quadc::lab::compare {

/// Each token is one row, and above it stands what each parser did since the token before.
/// Throws InputError if the text is too long to be read that way.
std::string steps_side_by_side(const Source& source, const BothParsers& parsers);

} // namespace quadc::lab::compare
