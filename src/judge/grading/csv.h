// Reads a table in the CSV format (RFC 4180), as spreadsheets save it.
#pragma once

#include <string>
#include <vector>

namespace quadc::judge {

struct TableRow {
    int line = 0;
    std::vector<std::string> cells{};

    /// Whether an unpaired quotation mark has joined cells or rows, so that the cells are not reliable.
    bool has_stray_quote = false;

    std::string cell(std::size_t column) const { return column < cells.size() ? cells[column] : ""; }
};

using TableRows = std::vector<TableRow>;

/// The rows that are not empty, without the empty cells at their ends. The text's lines must end with line feeds.
TableRows read_csv(std::string text, char separator);

} // namespace quadc::judge
