// Reads expected files and compares results with them, line by line, as the courses do. Carriage returns, blanks at
// the end of a line and empty lines at the end of the text do not count.
#pragma once

#include "courses/course.h"

namespace quadc::courses {

/// The text of an expected file, or nothing if there is no such file.
std::optional<std::string> read_expected(const std::filesystem::path& file);

/// The text without what an old editor may have put there: a carriage return that ends a line by itself becomes a line
/// feed, and a Ctrl-Z that ends the file is dropped.
std::string without_editor_marks(std::string text);

/// A report of the first line that differs, or nothing. The expected text may have an editor's marks.
std::optional<Mismatch> first_difference(std::string_view expected, std::string_view got);

/// The index of that line.
std::size_t first_differing_index(std::string_view expected, std::string_view got);

/// A line of a program as a report quotes it, for instance "line 3 of the program: a = 1;".
std::string quoted_line(const Source& program, int line);

} // namespace quadc::courses
