// Lays out the tables that the grammar commands print.
#include "lab/common/columns.h"

#include "support/text.h"

#include <fmt/format.h>

namespace quadc::lab::grammar {

std::string in_columns(const TextTable& rows, std::string_view indent) {
    constexpr std::size_t widest = 64;
    std::vector<std::size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            widths[column] = std::max(widths[column], std::min(display_width(printable(row[column])), widest));
        }
    }
    std::string out;
    for (const std::vector<std::string>& row : rows) {
        std::string line(indent);
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = printable(row[column]);
            line += cell + std::string(2 + widths[column] - std::min(display_width(cell), widths[column]), ' ');
        }
        out += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return out;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t each_end = 18;
    if (text.size() <= 2 * each_end + 4) {
        return c_quoted(text);
    }
    return c_quoted(text.substr(0, each_end)) + "..." + c_quoted(text.substr(text.size() - each_end));
}

} // namespace quadc::lab::grammar
