// A long line is shown around the first column that differs.
#include "support/difference.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc {

std::vector<std::string_view> significant_lines(std::string_view text) {
    std::vector<std::string_view> lines = split(text.substr(0, text.find_last_not_of(" \t\r\n") + 1), '\n');
    for (std::string_view& line : lines) {
        line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    }
    return lines.back().empty() ? std::vector<std::string_view>() : std::move(lines);
}

std::string line_window(std::string_view line, std::size_t from, std::size_t width) {
    from = std::min(from, line.size());
    return fmt::format("{}{}{}", from > 0 ? "..." : "", printable(line.substr(from, width)),
                       line.size() > from + width ? "..." : "");
}

std::optional<std::string> first_differing_line(std::span<const std::string_view> expected,
                                                std::span<const std::string_view> got) {
    constexpr std::size_t lines_before = 2;
    constexpr std::size_t width = 100;
    const std::size_t row = std::ranges::mismatch(expected, got).in1 - expected.begin();
    if (row == expected.size() && row == got.size()) {
        return std::nullopt;
    }
    const bool both_have_it = row < expected.size() && row < got.size();
    const std::size_t column = both_have_it ? std::ranges::mismatch(got[row], expected[row]).in1 - got[row].begin() : 0;
    const std::size_t from = column < width ? 0 : column - width / 2;

    std::string text = fmt::format("the first difference is on line {}\n", row + 1);
    for (std::size_t before = row - std::min(row, lines_before); before < row; ++before) {
        text += fmt::format("{:8} | {}\n", before + 1, line_window(expected[before], 0, width));
    }
    const auto version = [&](std::span<const std::string_view> lines) {
        return row < lines.size() ? "| " + line_window(lines[row], from, width) : "(no more lines)";
    };
    return text + fmt::format("expected {}\n     got {}\n", version(expected), version(got));
}

} // namespace quadc
