// Shortens the messages of a program for a report.
#pragma once

#include <string>
#include <string_view>

namespace quadc::judge {

/// The first and the last few lines of the text. Long lines are cut, and control characters are replaced.
std::string excerpt(std::string_view text, std::size_t most_lines = 12);

} // namespace quadc::judge
