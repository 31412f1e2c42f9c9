// quadc lab check: builds a workspace and grades it.
#include "cli/confinement_options.h"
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

/// Work counts as handed in once the call names a workspace, a lab or a teacher's cases. A student who checks their own
/// work needs no sandbox, but gets one where it can start, since a teacher may have changed to that folder too.
lab::course::Confine confine_workspace(const Arguments& arguments, const std::filesystem::path& folder) {
    const std::vector<std::string> cases = arguments.values("cases");
    const bool is_handed_in = !arguments.operands.empty() || arguments.has("lab") || !cases.empty();
    const std::filesystem::path place = std::filesystem::canonical(folder);
    SandboxRequest request{.secrets = {cases.begin(), cases.end()}, .is_required = is_handed_in};
    request.secrets.push_back(place.parent_path()); // it may hold the other students' work
    return [confinement = read_confinement(arguments, std::move(request)), place](CommandLine command) {
        if (confinement.sandbox) { // a compiled grammar is then kept from one check to the next
            command.insert(command.begin(), {"env", "XDG_CACHE_HOME=" + (place / ".quadc/cache").string()});
        }
        return confinement.around(command, place, place);
    };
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
    const lab::course::Confine confine = confine_workspace(arguments, folder);
    lab::course::link_workspace(folder);

    write_file("-", fmt::format("Lab {}: {}\n", lab.number, lab.title()));
    std::size_t passed = 0;
    if (tell_verdict("The workspace builds", lab::course::build_fault(folder, confine))) {
        for (const lab::course::Check& check : checks) {
            passed += tell_verdict(check.title, check_fault(check, folder, seconds, confine)) ? 1 : 0;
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
            with_confinement_options({
                {"cases", "PLACE", "also run a teacher's folder of cases or file of checks (may be repeated)"},
                {"lab", "N", "grade it as lab N, whatever its .lab file says"},
                {"seconds", "N", "the processor time allowed for each check (default 30)"},
            }),
            {"quadc lab check", "quadc lab check submissions/ada --lab 4 --cases hidden/4"},
            check_lab};
}

} // namespace quadc::cli
