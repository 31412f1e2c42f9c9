// quadc lab start: makes a student's workspace for one lab.
#include "cli/command.h"
#include "lab/course/workspace.h"
#include "support/failure.h"
#include "support/files.h"

#include <fmt/format.h>

namespace quadc::cli {
namespace {

int start_lab(const Arguments& arguments) {
    if (arguments.operands.size() != 2 || arguments.operands[1].empty()) {
        throw UsageError("give a lab's number and a new folder, as in `quadc lab start 1 calculator`");
    }
    const lab::course::Lab& lab = lab::course::find_lab(arguments.operands[0]);
    const std::filesystem::path folder = arguments.operands[1];
    start_workspace(lab, folder);
    write_file("-", fmt::format("Lab {}: {}\nRead {}. In that folder, `make` builds and `quadc lab check` grades.\n",
                                lab.number, lab.title(), (folder / lab::course::sheet_name).string()));
    return exit_status::success;
}

} // namespace

Command lab_start_command() {
    return {"lab start", "N DIR", "Make a workspace for lab N.", {}, {"quadc lab start 1 calculator"}, start_lab};
}

} // namespace quadc::cli
