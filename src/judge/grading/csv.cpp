// Boost.Tokenizer finds where each cell ends. It drops every quotation mark, even a doubled one, so a cell's value is
// taken from the text between those ends.
#include "judge/grading/csv.h"

#include "support/text.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/token_functions.hpp>

#include <algorithm>

namespace quadc::judge {
namespace {

/// Only a cell in quotation marks may contain a separator or a line feed. In it, a doubled mark stands for one.
void add_cell(TableRow& row, std::string_view written, std::string_view cell_ends) {
    if (written.starts_with('"') && written.ends_with('"') && std::ranges::count(written, '"') % 2 == 0) {
        row.cells.emplace_back(trimmed(written.substr(1, written.size() - 2)));
        boost::replace_all(row.cells.back(), "\"\"", "\"");
    } else {
        row.cells.emplace_back(written);
        row.has_stray_quote |= written.find_first_of(cell_ends) != std::string_view::npos;
    }
}

} // namespace

TableRows read_csv(std::string text, char separator) {
    text += '\n';
    const std::string cell_ends{separator, '\n'};
    boost::escaped_list_separator<char> pass_quoted_cell("", cell_ends, "\"");
    boost::escaped_list_separator<char> pass_plain_cell("", cell_ends, ""); // a mark in `5" disk` is ordinary text
    const auto is_padding = [&](char byte) { return (byte == ' ' || byte == '\t') && byte != separator; };
    TableRows rows{{.line = 1}};
    int line = 1;
    std::string ignored;
    for (auto next = text.cbegin(); next != text.cend();) {
        const auto start = next;
        const bool is_quoted = *std::find_if_not(start, text.cend(), is_padding) == '"';
        (is_quoted ? pass_quoted_cell : pass_plain_cell)(next, text.cend(), ignored);
        add_cell(rows.back(), trimmed(std::string_view(start, next - 1)), cell_ends);
        line += static_cast<int>(std::count(start, next, '\n'));
        if (next[-1] == '\n') {
            rows.push_back({.line = line});
        }
    }
    for (TableRow& row : rows) {
        while (!row.cells.empty() && row.cells.back().empty()) {
            row.cells.pop_back();
        }
    }
    std::erase_if(rows, [](const TableRow& row) { return row.cells.empty(); });
    return rows;
}

} // namespace quadc::judge
