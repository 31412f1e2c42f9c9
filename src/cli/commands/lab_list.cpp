// quadc lab list: the labs of the course, and where their sheets are.
#include "cli/command.h"
#include "lab/course/labs.h"
#include "support/failure.h"
#include "support/files.h"

#include <fmt/format.h>

namespace quadc::cli {
namespace {

int list_labs(const Arguments& arguments) {
    if (!arguments.operands.empty()) {
        throw UsageError("`lab list` takes no operand; `quadc lab start N DIR` starts a lab");
    }
    std::string out = "lab  week  hours  title\n";
    for (const lab::course::Lab& lab : lab::course::labs()) {
        out += fmt::format("{:3}  {:4}  {:5}  {}\n", lab.number, lab.week, lab.hours, lab.title());
    }
    out += fmt::format("\nStart one with `quadc lab start N DIR`. The teacher's schedule is\n{}\n",
                       std::filesystem::canonical(resource_path("docs/labs/README.md")).string());
    write_file("-", out);
    return exit_status::success;
}

} // namespace

Command lab_list_command() {
    return {"lab list", "", "List the labs of the four-week course.", {}, {"quadc lab list"}, list_labs};
}

} // namespace quadc::cli
