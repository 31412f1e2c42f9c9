// Cuts what a program said to a length that a report can show.
#pragma once

#include <string>
#include <string_view>

namespace quadc::judge {

/// What a program said, cut to a few short lines from its start and its end that are safe to show.
std::string excerpt(std::string_view text, std::size_t most_lines = 12);

} // namespace quadc::judge
