// quadc grammar scan: which rule of a .l file takes each piece of an input, and why.
#include "cli/grammar_options.h"
#include "lab/compiled/compiled.h"
#include "lab/report/scan_report.h"
#include "support/failure.h"
#include "support/files.h"

#include <algorithm>

namespace quadc::cli {
namespace {

lab::grammar::Scan scan_compiled(const lab::grammar::Scanner& scanner, const Source& input,
                                 const Arguments& arguments) {
    const std::string grammar = arguments.value("grammar", lab::grammar::grammar_beside(scanner.file).string());
    const lab::grammar::CompiledCode code({scanner.file, grammar, arguments.passed_on}, &scanner, nullptr, false,
                                          compiled_seconds(arguments));
    lab::grammar::CompiledRun run = code.run(input, lab::grammar::Rivals::Listed);
    write_error(run.output + run.errors);
    return std::move(run.trace.scan);
}

int scan_input(const Arguments& arguments) {
    const std::vector<std::string>& files = arguments.operands;
    const std::size_t inputs = files.size() + arguments.values("text").size();
    const Format format = report_format(arguments);
    if (files.empty() || inputs > 2 || (inputs == 1 && format == Format::Json)) {
        throw UsageError("give a .l file and one input, as a file or after --text");
    }
    check_compile_switches(arguments);
    check_report_file(arguments);
    const lab::grammar::Scanner scanner = open_scanner(arguments, files.front());
    if (format == Format::Dot || format == Format::Svg || inputs == 1) {
        write_error(doubts(scanner));
        write_report(arguments, format == Format::Text ? rules_text(scanner) : drawn(dfa_dot(scanner), format));
        return exit_status::success;
    }
    const Source input = files.size() == 2 ? Source::load(files.back()) : Source("--text", arguments.value("text"));
    check_input_size(input);
    const lab::grammar::Scan result = arguments.has("compile")
                                          ? scan_compiled(scanner, input, arguments)
                                          : scan(scanner, input.text(), lab::grammar::Rivals::Listed);
    write_report(arguments,
                 format == Format::Text ? scan_text(scanner, result, input) : scan_json(scanner, result, input));
    require_certain(scanner, result, input);
    const bool has_error = std::ranges::any_of(result.matches, [](const lab::grammar::Match& match) {
        return match.action->outcome == lab::grammar::Outcome::Error;
    });
    return has_error ? exit_status::bad_input : exit_status::success;
}

} // namespace

Command grammar_scan_command() {
    return {"grammar scan",
            "SCANNER.l [INPUT] [-- FLAGS AND SOURCES]",
            "Show how a Flex scanner splits an input, or draw its DFA.",
            with_report_options({
                {"text", "TEXT", "scan this instead of a file"},
                {"map", "FILE", "lines of `PATTERN ACTION` for the actions whose effect is not certain"},
                {"compile", "", "build and run the scanner's own code"},
                {"grammar", "FILE", "with --compile: the .y file whose header the scanner includes"},
                {"seconds", "N", "with --compile: how long the code may run (default 10)"},
            }),
            {"quadc grammar scan calc.l input.txt", "quadc grammar scan calc.l --text 'if iffy'",
             "quadc grammar scan calc.l input.txt --compile -- -Iinclude symbols.c",
             "quadc grammar scan calc.l --format svg -o dfa.svg"},
            scan_input};
}

} // namespace quadc::cli
