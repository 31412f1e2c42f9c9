// Which differences between two results count, and what a partly right one earns.
#include "judge/compare.h"

#include "support/input.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace quadc::judge {

std::optional<std::string> first_difference(std::string_view expected, std::string_view got) {
    const std::vector<std::string_view> given = significant_lines(got);
    if (significant_lines(expected) == given) {
        return std::nullopt; // a carriage return inside a line may be the program's own output
    }
    return first_differing_line(significant_lines(with_line_feeds(std::string(expected))), given);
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
    constexpr std::size_t widest_line = 200;
    const std::vector<std::string_view> lines = significant_lines(text);
    std::string shown;
    for (std::size_t index = 0; index < std::min(lines.size(), most_lines); ++index) {
        shown += line_window(lines[index], 0, widest_line) + '\n';
    }
    return lines.size() > most_lines ? fmt::format("{}... and {} more lines\n", shown, lines.size() - most_lines)
                                     : shown;
}

} // namespace quadc::judge
