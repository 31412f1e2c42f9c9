// A lab is graded by checks: shell commands, run in the workspace, and what each must print.
#pragma once

#include "lab/course/labs.h"
#include "support/process.h"

#include <functional>
#include <optional>
#include <vector>

namespace quadc::lab::course {

struct Check {
    std::string title;
    std::string command{};
    std::string expected{};          ///< on standard output
    std::string input{};             ///< for standard input
    std::filesystem::path program{}; ///< the command's "$1"
    bool has_status_line = false;    ///< `expected` may end with a line for the exit status, as a test program's does
};

/// Reads a file in which each check is "# title", "$ command", any lines "> more of the command", and the output.
/// Throws InputError for any other form.
std::vector<Check> read_checks(const std::filesystem::path& file);

/// A teacher's cases: such a file, or a folder with NAME.out beside NAME.in, a program, or both.
std::vector<Check> read_cases(const Lab& lab, const std::filesystem::path& place);

/// Gives the command that runs another in a sandbox, or that command itself.
using Confine = std::function<CommandLine(const CommandLine&)>;

/// Runs `make`. Gives what went wrong, or nothing.
std::optional<std::string> build_fault(const std::filesystem::path& workspace, const Confine& confine);

/// Runs a check for at most so many seconds of processor time. Blanks at the ends of lines and of the output do not
/// count. Gives what went wrong, or nothing.
std::optional<std::string> check_fault(const Check& check, const std::filesystem::path& workspace, double seconds,
                                       const Confine& confine);

} // namespace quadc::lab::course
