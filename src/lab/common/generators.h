// Runs Bison and Flex for their tables alone. Neither gets as far as m4, the part of them that writes the files and
// runs the commands that an input names.
#pragma once

#include "support/source.h"

#include <string>
#include <string_view>

namespace quadc::lab::grammar {

/// Bison's XML report on `copy`, whose lines are those of `original`. If Bison refuses the copy, throws an InputError
/// that has Bison's words and the original's name and lines.
std::string run_bison(std::string_view copy, const Source& original);

/// Flex's output for `copy`, with every rule that a state accepts in its tables. Refusals are as for Bison.
std::string run_flex(std::string_view copy, const Source& original);

} // namespace quadc::lab::grammar
