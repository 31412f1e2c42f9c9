// Runs checks, and shows how an output differs from the expected one.
#include "lab/course/checks.h"

#include "support/difference.h"
#include "support/process.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::course {
namespace {

namespace fs = std::filesystem;

using Lines = std::vector<std::string_view>;

constexpr double build_seconds = 600;
constexpr std::uint64_t most_output_bytes = std::uint64_t{16} << 20;

/// A few of the lines, from `first` on, under a label.
std::string labelled(std::string_view label, const Lines& lines, std::size_t first = 0, std::size_t most = 8) {
    constexpr std::size_t widest = 160;
    std::string out;
    const auto add = [&](std::string_view line) {
        out += fmt::format("        {:10}{}\n", out.empty() ? label : "", printable(line.substr(0, widest)));
    };
    if (first > 0 || lines.empty()) {
        add(lines.empty() ? "(nothing)" : "...");
    }
    for (std::size_t index = first; index < std::min(lines.size(), first + most + 1); ++index) {
        add(index == first + most ? "..." : lines[index]);
    }
    return out;
}

bool is_as_expected(const Check& check, const ProcessResult& result) {
    if (result.ending != Ending::Exited) {
        return false;
    }
    const std::string_view separator = result.output.empty() || result.output.ends_with('\n') ? "" : "\n";
    const std::string with_status = fmt::format("{}{}{}", result.output, separator, result.status);
    const Lines expected = significant_lines(check.expected);
    if (check.has_status_line) {
        return significant_lines(with_status) == expected ||
               (result.status == 0 && significant_lines(result.output) == expected);
    }
    return significant_lines(result.output) == expected;
}

} // namespace

std::optional<std::string> build_fault(const fs::path& workspace, const Confine& confine) {
    constexpr std::size_t lines_shown = 40;
    require({"bison", "bison"});
    require({"flex", "flex"});
    const ProcessResult result =
        run_captured(confine({require({"make", "make"}), "--silent", "--jobs=2"}),
                     {.directory = workspace, .seconds = build_seconds, .processor_seconds = build_seconds});
    if (result.succeeded()) {
        return std::nullopt;
    }
    return labelled("make", significant_lines(result.ending == Ending::TimedOut ? "took too long" : result.errors), 0,
                    lines_shown);
}

std::optional<std::string> check_fault(const Check& check, const fs::path& workspace, double seconds,
                                       const Confine& confine) {
    const ProcessResult result = run_captured(
        confine({"sh", "-c", "PATH=\"$PWD/.quadc:$PATH\"\n" + check.command, "sh", check.program.string()}),
        {.input = check.input,
         .directory = workspace,
         .seconds = sleep_allowed_with(seconds),
         .output_bytes = most_output_bytes,
         .processor_seconds = seconds});
    if (is_as_expected(check, result)) {
        return std::nullopt;
    }
    const Lines expected = significant_lines(check.expected);
    const Lines printed = significant_lines(result.output);
    const std::size_t same = std::ranges::mismatch(expected, printed).in1 - expected.begin();
    const std::size_t first = same > 4 ? same - 2 : 0;
    std::string fault = labelled("command", significant_lines(check.command), 0, 20);
    fault += check.input.empty() ? "" : labelled("input", significant_lines(check.input));
    fault += labelled("expected", expected, first) + labelled("printed", printed, first);
    fault += result.errors.empty() ? "" : labelled("errors", significant_lines(result.errors));
    if (result.ending == Ending::TimedOut) {
        fault += labelled("stopped",
                          {result.ran_out_of_processor_time()
                               ? fmt::format("after {} seconds of processor time", seconds)
                               : fmt::format("after sleeping or waiting for {} seconds", sleep_allowed_with(seconds))});
    } else if (result.ending == Ending::TooMuchOutput) {
        fault += labelled("stopped", {"for printing too much"});
    } else if (result.status != 0) {
        fault += labelled("status", {std::to_string(result.status)});
    }
    return fault;
}

} // namespace quadc::lab::course
