// quadc with: runs another command with edited parsers in place of built-in ones. A lab's build/quadc calls it.
#include "cli/compile_options.h"
#include "cli/dispatch.h"
#include "support/failure.h"

namespace quadc::cli {
namespace {

int run_with_parsers(const Arguments& arguments) {
    if (arguments.passed_on.empty()) {
        throw UsageError("name a command or a source file; --help shows examples");
    }
    // A script gives paths such as build/../grammar/minic.y, which messages should not repeat.
    for (const std::string& grammar : arguments.operands) {
        const std::filesystem::path file(grammar);
        lab::language::replace_language(std::filesystem::proximate(file.parent_path() / ".") / file.filename(),
                                        read_conflict_option(arguments));
    }
    if (arguments.has("handwritten")) {
        lab::language::replace_handwritten_parsers(std::filesystem::proximate(arguments.value("handwritten")));
    }
    return dispatch(arguments.passed_on);
}

} // namespace

Command with_command() {
    return {
        "with",
        "[GRAMMAR.y...] -- COMMAND...",
        "Run any command with edited copies in place of quadc's own parsers.",
        {{"handwritten", "FOLDER", "edited files of the hand-written parsers"}, conflict_option()},
        {"quadc with grammar/minic.y -- run try.min",
         "quadc with grammar/minic.y --handwritten src/syntax/handwritten -- compare try.min"},
        run_with_parsers,
    };
}

} // namespace quadc::cli
