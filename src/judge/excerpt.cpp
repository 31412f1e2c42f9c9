// A compiler names its first error at the start, and a Python traceback names the fault at the end.
#include "judge/excerpt.h"

#include "support/difference.h"

#include <fmt/format.h>

namespace quadc::judge {

std::string excerpt(std::string_view text, std::size_t most_lines) {
    constexpr std::size_t widest_line = 200;
    const std::vector<std::string_view> lines = significant_lines(text);
    std::string shown;
    const std::size_t left_out = lines.size() > most_lines + 1 ? lines.size() - most_lines : 0;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (left_out > 0 && index == most_lines / 2) {
            shown += fmt::format("... {} more lines ...\n", left_out);
            index += left_out;
        }
        shown += line_window(lines[index], 0, widest_line) + '\n';
    }
    return shown;
}

} // namespace quadc::judge
