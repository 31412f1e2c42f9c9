// The sandbox is tried once before any work, so that its failure is never taken for a student's.
#include "cli/confinement_options.h"

#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

namespace quadc::cli {

std::vector<Option> with_confinement_options(std::vector<Option> options) {
    options.insert(
        options.end(),
        {{"expose", "PATH", "let the sandbox read this file or folder too (may be repeated)"},
         {"hide", "PATH", "hide this file or folder, even inside an exposed folder (may be repeated)"},
         {"no-sandbox", "", "run other people's work with your own permissions"},
         {"wrap", "COMMAND", "put this before each command, in place of the sandbox; it may use {dir} and {home}"}});
    return options;
}

judge::Confinement read_confinement(const Arguments& arguments, SandboxRequest request) {
    // An empty wrapper may be a shell variable that was never set, so it does not turn the sandbox off.
    const std::string wrapper(trimmed(arguments.value("wrap")));
    if (!wrapper.empty() || arguments.has("no-sandbox")) {
        return {wrapper};
    }
    for (const std::string& path : arguments.values("expose")) {
        if (!std::filesystem::exists(path)) {
            throw UsageError(fmt::format("--expose names {}, which does not exist", path));
        }
        request.exposed.emplace_back(path);
    }
    for (const std::string& path : arguments.values("hide")) {
        request.secrets.emplace_back(path);
    }
    auto sandbox = std::make_shared<const judge::Sandbox>(request.secrets, request.exposed);
    const std::optional<std::string> obstacle = sandbox->reason_unavailable();
    if (obstacle && request.is_required) {
        throw UsageError(fmt::format("other people's work runs in a sandbox, and none can start here: {}\n"
                                     "Give a sandbox of your own with --wrap, or add --no-sandbox to run the work "
                                     "with your own permissions.",
                                     *obstacle));
    }
    return {"", obstacle ? nullptr : std::move(sandbox)};
}

} // namespace quadc::cli
