// Shows where two texts first differ. The judge and `run --bisect` both report in this form.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quadc {

/// The lines of a text, without the blanks at their ends and without the empty lines at its end.
std::vector<std::string_view> significant_lines(std::string_view text);

/// The first line that differs, in both versions and after the lines that lead up to it. Nothing if none does.
std::optional<std::string> first_differing_line(std::span<const std::string_view> expected,
                                                std::span<const std::string_view> got);

/// At most `width` bytes of a line from byte `from`, safe to show, with dots where something is left out.
std::string line_window(std::string_view line, std::size_t from, std::size_t width);

} // namespace quadc
