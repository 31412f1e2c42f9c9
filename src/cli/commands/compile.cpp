// quadc FILE: compiles one program.
#include "cli/command.h"
#include "support/failure.h"
#include "support/files.h"

namespace quadc::cli {
namespace {

int compile_file(const Arguments& arguments) {
    if (!arguments.has("version")) {
        throw UsageError("no language is built in");
    }
    write_file("-", "quadc " QUADC_VERSION "\n");
    return exit_status::success;
}

} // namespace

Command compile_command() {
    return {"",          "FILE", "Compile a program.", {{"version", "", "show quadc's version"}}, {"quadc --version"},
            compile_file};
}

} // namespace quadc::cli
