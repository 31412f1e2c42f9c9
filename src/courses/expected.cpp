// An editor's marks are removed only after the texts have differed, because a program may print those bytes itself.
#include "courses/expected.h"

#include "support/difference.h"
#include "support/input.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::courses {

std::optional<std::string> read_expected(const std::filesystem::path& file) {
    return std::filesystem::is_regular_file(file) ? std::optional(read_text(file)) : std::nullopt;
}

std::string without_editor_marks(std::string text) {
    constexpr char control_z = '\x1A';
    const std::size_t last = text.find_last_not_of("\r\n");
    if (last != std::string::npos && text[last] == control_z) {
        text.resize(last);
    }
    return with_line_feeds(std::move(text));
}

std::optional<Mismatch> first_difference(std::string_view expected, std::string_view got) {
    const std::vector<std::string_view> given = significant_lines(got);
    if (significant_lines(expected) == given) {
        return std::nullopt;
    }
    const std::string plain = without_editor_marks(std::string(expected));
    const std::optional<std::string> report = first_differing_line(significant_lines(plain), given);
    return report ? std::optional(Mismatch{*report}) : std::nullopt;
}

std::size_t first_differing_index(std::string_view expected, std::string_view got) {
    const std::string plain = without_editor_marks(std::string(expected));
    const std::vector<std::string_view> wanted = significant_lines(plain);
    const std::vector<std::string_view> given = significant_lines(got);
    return std::ranges::mismatch(wanted, given).in1 - wanted.begin();
}

std::string quoted_line(const Source& program, int line) {
    constexpr std::size_t width = 120;
    return fmt::format("line {} of the program: {}", line, line_window(trimmed(program.line_text(line)), 0, width));
}

} // namespace quadc::courses
