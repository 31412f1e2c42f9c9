// Rows of text set in columns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace quadc::lab::grammar {

using TextTable = std::vector<std::vector<std::string>>;

/// One line for each row. A very wide cell pushes the rest of its own row along, and widens no other.
std::string in_columns(const TextTable& rows, std::string_view indent = "");

/// Any bytes as one short line in quotes, with its middle left out if it is long.
std::string excerpt(std::string_view text);

} // namespace quadc::lab::grammar
