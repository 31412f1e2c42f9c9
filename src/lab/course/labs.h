// The labs of the course. Each has a folder in docs/labs with its sheet, its checks and the files to start from.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace quadc::lab::course {

constexpr std::string_view sheet_name = "README.md";
constexpr std::string_view checks_name = "checks.txt";

struct Lab {
    int number;
    std::string_view folder_name;
    int week;
    int hours;

    /// The shell command for one of a teacher's cases. "$1" is the case's program, and standard input its .in file.
    std::string_view case_command;

    /// Those of quadc's own files that the student edits, with spaces between. Each is named as under share/quadc.
    std::string_view borrowed_files{};

    std::filesystem::path folder() const;

    /// As in the sheet's heading.
    std::string title() const;
};

std::span<const Lab> labs();

/// Throws UsageError unless the text is a lab's number.
const Lab& find_lab(std::string_view number);

} // namespace quadc::lab::course
