// quadc grammar scan: which rule of a .l file takes each piece of an input, and why.
#include "cli/grammar_options.h"
#include "lab/report/scan_report.h"
#include "support/failure.h"

#include <algorithm>

namespace quadc::cli {
namespace {

int scan_input(const Arguments& arguments) {
    const std::vector<std::string>& files = arguments.operands;
    const std::size_t inputs = files.size() + arguments.values("text").size();
    const Format format = report_format(arguments);
    if (files.empty() || inputs > 2 || (inputs == 1 && format == Format::Json)) {
        throw UsageError("give a .l file and one input, as a file or after --text");
    }
    check_report_file(arguments);
    const lab::grammar::Scanner scanner = open_scanner(arguments, files.front());
    if (format == Format::Dot || format == Format::Svg || inputs == 1) {
        write_report(arguments, format == Format::Text ? rules_text(scanner) : drawn(dfa_dot(scanner), format));
        return exit_status::success;
    }
    const Source input = files.size() == 2 ? Source::load(files.back()) : Source("--text", arguments.value("text"));
    check_input_size(input);
    const lab::grammar::Scan result = scan(scanner, input.text(), lab::grammar::Rivals::Listed);
    write_report(arguments,
                 format == Format::Text ? scan_text(scanner, result, input) : scan_json(scanner, result, input));
    const bool has_error = std::ranges::any_of(result.matches, [](const lab::grammar::Match& match) {
        return match.action->outcome == lab::grammar::Outcome::Error;
    });
    return has_error ? exit_status::bad_input : exit_status::success;
}

} // namespace

Command grammar_scan_command() {
    return {"grammar scan",
            "SCANNER.l [INPUT]",
            "Run a Flex scanner without compiling it, or draw its DFA.",
            with_report_options({
                {"text", "TEXT", "scan this instead of a file"},
                {"map", "FILE", "lines of `PATTERN ACTION` for the actions that are not understood"},
            }),
            {"quadc grammar scan calc.l input.txt", "quadc grammar scan calc.l --text 'if iffy'",
             "quadc grammar scan calc.l --format svg -o dfa.svg"},
            scan_input};
}

} // namespace quadc::cli
