// Long lines and long texts are both cut.
#include "judge/compare.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::judge {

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
