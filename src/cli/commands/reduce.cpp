// quadc reduce FILE: shrinks a program while a command still finds it interesting.
#include "judge/reduce/reduce.h"
#include "cli/compile_options.h"
#include "cli/overwrite.h"
#include "judge/answers.h"
#include "judge/endings.h"
#include "judge/excerpt.h"
#include "judge/shell.h"
#include "support/difference.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/input.h"
#include "syntax/languages.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

namespace quadc::cli {
namespace {

/// The user's command, run in the user's folder on a copy that has the original's name.
class InterestingCommand {
public:
    InterestingCommand(const Arguments& arguments, const judge::Case& test)
        : file_(scratch_.path() / test.file.filename()), options_{.input = test.input,
                                                                  .seconds = arguments.seconds("timeout", 10),
                                                                  .output_bytes = std::uint64_t{256} << 20} {
        std::string command = arguments.value("interesting");
        if (command.find("{}") == std::string::npos) {
            throw UsageError("--interesting needs a command with {} where the program's file goes");
        }
        const std::array<judge::Placeholder, 1> file{{{"{}", file_}}};
        command_ = judge::in_shell(judge::filled_in(command, file));
    }

    ProcessResult run(std::string_view text) const {
        write_file(file_, text);
        return run_captured(command_, options_);
    }

private:
    TemporaryDirectory scratch_;
    std::filesystem::path file_;
    ProcessOptions options_;
    CommandLine command_;
};

void demand_interesting(const ProcessResult& result, const Source& source) {
    if (result.succeeded()) {
        return;
    }
    const std::string said = judge::excerpt(result.errors);
    const std::string message =
        fmt::format("{} is not interesting to begin with: the command {}{}{}", source.name(),
                    result.ending == Ending::TimedOut ? "ran past --timeout"
                                                      : fmt::format("ended with status {}, not 0", result.status),
                    said.empty() ? "" : "\n", said.substr(0, said.size() - 1));
    if (judge::was_not_started(result)) {
        throw UsageError(message);
    }
    throw InputError(message);
}

std::size_t lines_in(std::string_view text) {
    return significant_lines(text).size();
}

std::filesystem::path reduced_file(const Arguments& arguments, const judge::Case& test) {
    OverwriteGuard guard(arguments, {"input"});
    for (const std::filesystem::path& file : judge::case_files(test)) {
        guard.add_input(file);
    }
    for (const std::filesystem::path& file : judge::named_files(arguments.value("interesting"))) {
        guard.add_input(file);
    }
    return guard.output("output", test.file.extension() == ".txt" ? ".sy" : test.file.extension());
}

int reduce_file(const Arguments& arguments) {
    const std::filesystem::path file = arguments.only_operand("a program to reduce");
    judge::Case test = judge::load_case(file, syntax::find_dialect(arguments.value("lang")));
    if (arguments.has("input")) {
        test.input = read_input(arguments.value("input"));
    }
    const std::filesystem::path output = reduced_file(arguments, test);
    const InterestingCommand command(arguments, test);
    const Source source = file == "-" ? Source("<stdin>", test.text) : Source::load(file);
    const judge::reduce::Guard guard(source, *test.dialect, test.input);
    write_error(guard.complaint());
    if (!guard.original_compiles()) {
        return exit_status::bad_input;
    }
    if (!guard.complaint().empty()) {
        write_error("quadc: warning: the program already fails run --check, so the result may too\n");
    }
    demand_interesting(command.run(source.text()), source);

    const bool is_watched = isatty(STDERR_FILENO) != 0;
    const judge::reduce::Reduction result = judge::reduce::reduce(
        source, guard, [&](const std::string& text) { return command.run(text).succeeded(); },
        arguments.seconds("give-up", 0),
        [&](const judge::reduce::Reduction& now) {
            write_error(is_watched ? fmt::format("{} lines after {} tests\033[K\r", lines_in(now.text), now.tests)
                                   : "");
        });
    write_error(fmt::format("reduced {} lines to {} in {} tests{}\n", lines_in(source.text()), lines_in(result.text),
                            result.tests, result.is_finished ? "" : ", and ran out of time"));
    write_file(output, result.text);
    return exit_status::success;
}

} // namespace

Command reduce_command() {
    const std::vector<std::string_view> languages = language_names(has_generated_parser);
    return {"reduce",
            "FILE",
            "Shrink a program while a command still succeeds on it, keeping it valid and well defined.",
            {{"interesting", "COMMAND", "a shell command that exits with 0 if the program in {} still shows the fault"},
             {"output,o", "FILE", "where the result goes (default standard output)"},
             force_option(),
             {"lang", "LANGUAGE", "the language, if the file's name does not tell", languages},
             {"input", "FILE", "the program's input, also given to the command (default NAME.in or in.txt)"},
             {"timeout", "SECONDS", "a command that takes longer has not succeeded (default 10)"},
             {"give-up", "SECONDS", "stop after so long, with the smallest program yet"}},
            {"quadc reduce crash.sy --interesting './mycc {} 2>&1 | grep -q Assertion' -o small.sy"},
            reduce_file};
}

} // namespace quadc::cli
