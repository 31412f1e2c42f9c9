// Reads a lab's checks and a teacher's cases.
#include "lab/course/checks.h"

#include "support/failure.h"
#include "support/input.h"
#include "support/source.h"
#include "support/text.h"

#include <fmt/format.h>

#include <set>

namespace quadc::lab::course {
namespace {

namespace fs = std::filesystem;

Check case_of(const Lab& lab, const fs::path& expected_file, const std::set<fs::path>& files) {
    Check check{expected_file.stem().string(), std::string(lab.case_command),
                with_line_feeds(read_text(expected_file))};
    for (const fs::path& file : files) {
        if (file.stem() == expected_file.stem() && file.extension() == ".in") {
            check.input = read_input(file);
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

} // namespace quadc::lab::course
