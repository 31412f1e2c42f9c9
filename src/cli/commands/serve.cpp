// quadc serve [FOLDER]: starts the workbench, on which a grammar and a program are edited in a browser.
#include "cli/command.h"
#include "lab/workbench/server.h"

#include <cstdint>

namespace quadc::cli {
namespace {

int serve_workbench(const Arguments& arguments) {
    lab::workbench::ServeOptions options{.port = static_cast<int>(arguments.number("port", 0, UINT16_MAX)),
                                         .opens_browser = !arguments.has("no-browser")};
    if (!arguments.operands.empty()) {
        options.folder = arguments.only_operand("one folder");
    }
    lab::workbench::serve(options);
}

} // namespace

Command serve_command() {
    return {
        "serve",
        "[FOLDER]",
        "Edit a grammar and a program in the browser, and watch every stage.",
        {
            {"no-browser", "", "only print the address"},
            {"port", "PORT", "listen on this port, and not on any that is free"},
        },
        {"quadc serve", "quadc serve mine", "quadc serve --no-browser --port 8000"},
        serve_workbench,
    };
}

} // namespace quadc::cli
