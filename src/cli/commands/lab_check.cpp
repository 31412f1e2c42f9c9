// quadc lab check: builds a workspace and grades it.
#include "cli/command.h"
#include "lab/course/checks.h"
#include "lab/course/workspace.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>

namespace quadc::cli {
namespace {

std::vector<lab::course::Check> checks_for(const lab::course::Lab& lab, const Arguments& arguments) {
    std::vector<lab::course::Check> checks = lab::course::read_checks(lab.folder() / lab::course::checks_name);
    for (const std::string& place : arguments.values("cases")) {
        const std::vector<lab::course::Check> cases = read_cases(lab, place);
        checks.insert(checks.end(), cases.begin(), cases.end());
    }
    return checks;
}

/// Prints the verdict, and returns whether it is a pass.
bool tell_verdict(std::string_view title, const std::optional<std::string>& fault) {
    write_file("-", fmt::format("  {:6}{}\n{}", fault ? "FAIL" : "ok", printable(title), fault.value_or("")));
    return !fault;
}

int check_lab(const Arguments& arguments) {
    const std::filesystem::path folder = arguments.operands.empty() ? "." : arguments.only_operand("a workspace");
    if (!std::filesystem::is_directory(folder)) {
        throw UsageError(
            fmt::format("there is no folder '{}'; give the workspace, or run this in it", folder.string()));
    }
    const lab::course::Lab& lab =
        arguments.has("lab") ? lab::course::find_lab(arguments.value("lab")) : lab::course::lab_of_workspace(folder);
    const std::vector<lab::course::Check> checks = checks_for(lab, arguments);
    const auto seconds = static_cast<double>(arguments.number("seconds", 30));
    lab::course::link_workspace(folder);

    write_file("-", fmt::format("Lab {}: {}\n", lab.number, lab.title()));
    std::size_t passed = 0;
    if (tell_verdict("The workspace builds", lab::course::build_fault(folder))) {
        for (const lab::course::Check& check : checks) {
            passed += tell_verdict(check.title, check_fault(check, folder, seconds)) ? 1 : 0;
        }
    }
    write_file("-", fmt::format("{} of {} checks pass\n", passed, checks.size()));
    return passed == checks.size() ? exit_status::success : exit_status::bad_input;
}

} // namespace

Command lab_check_command() {
    return {"lab check",
            "[DIR]",
            "Build a lab's workspace and grade it.",
            {
                {"cases", "PLACE", "also run a teacher's folder of cases or file of checks (may be repeated)"},
                {"lab", "N", "grade it as lab N, whatever its .lab file says"},
                {"seconds", "N", "the time allowed for each check (default 30)"},
            },
            {"quadc lab check", "quadc lab check submissions/ada --lab 4 --cases hidden/4"},
            check_lab};
}

} // namespace quadc::cli
