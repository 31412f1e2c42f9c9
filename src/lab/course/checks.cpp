// Reads checks, runs them, and says how an output differs.
#include "lab/course/checks.h"

#include "support/difference.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/process.h"
#include "support/source.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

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

Check case_of(const Lab& lab, const fs::path& expected_file, const std::set<fs::path>& files) {
    Check check{expected_file.stem().string(), std::string(lab.case_command),
                std::string(Source::load(expected_file).text())};
    for (const fs::path& file : files) {
        if (file.stem() == expected_file.stem() && file.extension() == ".in") {
            check.input = Source::load(file).text();
        } else if (file.stem() == expected_file.stem() && file != expected_file) {
            check.program = fs::canonical(fs::absolute(file).parent_path()) / file.filename();
        }
    }
    check.has_status_line = lab.case_command.find("$1") != std::string_view::npos;
    if (check.has_status_line && check.program.empty()) {
        throw InputError(
            fmt::format("{} has no program beside it for lab {} to run", expected_file.string(), lab.number));
    }
    return check;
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

std::vector<Check> read_checks(const fs::path& file) {
    const Source source = Source::load(file);
    std::vector<Check> checks;
    const auto refuse = [&](int line) {
        return InputError(fmt::format("{}:{}: a check is a line '# title', a line '$ command', and then the output",
                                      source.name(), line));
    };
    for (int number = 1; number <= source.line_count(); ++number) {
        const std::string_view line = source.line_text(number);
        const bool awaits_command = !checks.empty() && checks.back().command.empty();
        if (awaits_command != line.starts_with("$ ")) {
            throw refuse(number);
        }
        if (line.starts_with("# ")) {
            checks.push_back({std::string(line.substr(2))});
        } else if (checks.empty()) {
            if (!trimmed(line).empty()) {
                throw refuse(number);
            }
        } else if (awaits_command || (line.starts_with("> ") && checks.back().expected.empty())) {
            checks.back().command += fmt::format("{}\n", line.substr(2));
        } else {
            checks.back().expected += fmt::format("{}\n", line);
        }
    }
    if (checks.empty() || checks.back().command.empty()) {
        throw refuse(source.line_count());
    }
    return checks;
}

std::vector<Check> read_cases(const Lab& lab, const fs::path& place) {
    if (!fs::is_directory(place)) {
        return read_checks(place);
    }
    const std::set<fs::path> files{fs::directory_iterator(place), fs::directory_iterator()};
    std::vector<Check> checks;
    for (const fs::path& file : files) {
        if (file.extension() == ".out") {
            checks.push_back(case_of(lab, file, files));
        }
    }
    if (checks.empty()) {
        throw UsageError(fmt::format("{} has no cases; each needs a file NAME.out", place.string()));
    }
    return checks;
}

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
