// Differences between texts, and how they are shown.
#include "judge/compare.h"

#include "support/input.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace quadc::judge {
namespace {

constexpr std::size_t widest_line = 100;

std::string_view without_trailing_blanks(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

/// The part of a line that starts at byte `from`, with dots where something is left out.
std::string line_window(std::string_view line, std::size_t from, std::size_t width = widest_line) {
    from = std::min(from, line.size());
    return fmt::format("{}{}{}", from > 0 ? "..." : "", printable(line.substr(from, width)),
                       line.size() > from + width ? "..." : "");
}

} // namespace

std::vector<std::string_view> significant_lines(std::string_view text) {
    text = without_trailing_blanks(text);
    std::vector<std::string_view> lines = text.empty() ? std::vector<std::string_view>() : split(text, '\n');
    std::ranges::transform(lines, lines.begin(), without_trailing_blanks);
    return lines;
}

std::optional<std::string> first_difference(std::string_view expected, std::string_view got) {
    constexpr std::size_t lines_before = 2;
    const std::vector<std::string_view> given = significant_lines(got);
    if (significant_lines(expected) == given) {
        return std::nullopt; // a carriage return inside a line may be the program's own output
    }
    const std::string lines = with_line_feeds(std::string(expected));
    const std::vector<std::string_view> wanted = significant_lines(lines);
    const std::size_t row = std::ranges::mismatch(wanted, given).in1 - wanted.begin();
    if (row == wanted.size() && row == given.size()) {
        return std::nullopt;
    }
    std::size_t column = 0;
    if (row < wanted.size() && row < given.size()) {
        column = std::ranges::mismatch(wanted[row], given[row]).in1 - wanted[row].begin();
    }
    const std::size_t from = column < widest_line ? 0 : column - widest_line / 2;

    std::string text = fmt::format("the first difference is on line {}\n", row + 1);
    for (std::size_t before = row - std::min(row, lines_before); before < row; ++before) {
        text += fmt::format("{:8} | {}\n", before + 1, line_window(wanted[before], 0));
    }
    const auto version = [&](const std::vector<std::string_view>& side) {
        return row < side.size() ? "| " + line_window(side[row], from) : "(no more lines)";
    };
    return text + fmt::format("expected {}\n     got {}\n", version(wanted), version(given));
}

double credit_for_errors(std::string_view expected, std::string_view got) {
    const std::vector<std::string_view> wanted = significant_lines(expected);
    const std::vector<std::string_view> given = significant_lines(got);
    std::multiset<std::string_view> unmatched(given.begin(), given.end());
    double credit = 0;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (const auto found = unmatched.find(wanted[index]); found != unmatched.end()) {
            unmatched.erase(found);
            credit += wanted.size() == 1 ? 1 : index == 0 ? 0.6 : 0.4 / static_cast<double>(wanted.size() - 1);
        }
    }
    return std::clamp(credit - 0.1 * static_cast<double>(unmatched.size()), 0.0, 1.0);
}

std::string excerpt(std::string_view text, std::size_t most_lines) {
    const std::vector<std::string_view> lines = significant_lines(text);
    std::string shown;
    for (std::size_t index = 0; index < std::min(lines.size(), most_lines); ++index) {
        shown += line_window(lines[index], 0, 2 * widest_line) + '\n';
    }
    return lines.size() > most_lines ? fmt::format("{}... and {} more lines\n", shown, lines.size() - most_lines)
                                     : shown;
}

} // namespace quadc::judge
