// Compares results line by line, as the courses do. Carriage returns, blanks at the end of a line and empty lines at
// the end of the text do not count.
#pragma once

#include "support/difference.h"

#include <optional>
#include <string>
#include <string_view>

namespace quadc::judge {

/// A report of the first line that differs, or nothing. The expected lines may end with a lone carriage return.
std::optional<std::string> first_difference(std::string_view expected, std::string_view got);

/// BUAA's credit for an error.txt, from 0 to 1. The first error earns 60% and the others share 40%; each error that
/// was not expected costs 10%.
double credit_for_errors(std::string_view expected, std::string_view got);

/// What a program said, cut to a few short lines that are safe to show.
std::string excerpt(std::string_view text, std::size_t most_lines = 8);

} // namespace quadc::judge
