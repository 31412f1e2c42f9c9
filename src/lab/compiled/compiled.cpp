// Chooses what to build, and reports how a run ended.
#include "lab/compiled/compiled.h"

#include "lab/bison/reserved_names.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>

namespace quadc::lab::grammar {
namespace {

constexpr std::uint64_t program_bytes = std::uint64_t{1} << 30;
constexpr std::uint64_t written_bytes = std::uint64_t{1} << 27;

/// What quadc prints next must begin on a line of its own.
std::string as_whole_lines(const std::string& text) {
    return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

std::string abnormal_ending(const ProcessResult& result, double seconds) {
    if (result.ending == Ending::TimedOut) {
        return fmt::format("did not finish within {} seconds (--seconds)", seconds);
    }
    if (result.ending == Ending::TooMuchOutput) {
        return fmt::format("was stopped after writing {} MiB of output or of its trace", written_bytes >> 20);
    }
    return fmt::format("crashed ({}); it may use {} GiB of memory", strsignal(result.status - 128),
                       program_bytes >> 30);
}

/// Errors for the tokens that have the name of a macro which every Flex scanner defines.
std::string token_name_errors(const BuildRequest& request) {
    if (request.grammar.empty() || request.scanner.empty()) {
        return "";
    }
    ReservedNames reserved;
    for (const std::string_view macro : split("BEGIN ECHO REJECT INITIAL EOF NULL", ' ')) {
        reserved.emplace(macro, "the name of a macro");
    }
    return reserved_name_errors(Source::load(request.grammar), std::move(reserved));
}

} // namespace

CompiledCode::CompiledCode(const BuildRequest& request, const Scanner* scanner, const Grammar* grammar,
                           bool with_actions, double seconds)
    : scanner_(scanner), grammar_(grammar), seconds_(seconds) {
    try {
        folder_.emplace(request);
        build(with_actions);
    } catch (const BuildError& error) {
        write_error(error.what() + token_name_errors(request));
        throw InputError(
            fmt::format("{} cannot be compiled\nnote: flags such as -I and -D, and other source files, go after --{}",
                        (request.scanner.empty() ? request.grammar : request.scanner).string(),
                        request.grammar.empty() ? "; --grammar names the .y file whose header it needs" : ""));
    }
}

void CompiledCode::build(bool with_actions) {
    std::string parser_errors;
    try {
        if (with_actions) {
            program_ = build_parser(*folder_, grammar_->settings.name_space);
            runs_actions_ = true;
            return;
        }
    } catch (const BuildError& error) {
        if (scanner_ == nullptr) {
            throw;
        }
        parser_errors = error.what();
    }
    program_ = build_scanner(*folder_);
    if (!parser_errors.empty()) {
        write_error(fmt::format("{}: warning: the grammar's actions are not run, since its parser cannot be built:\n{}",
                                grammar_->file, parser_errors));
    }
    // The parser would have defined these, and the scanner only writes to them.
    std::vector<std::string> names;
    for (const auto& [symbol, name] : program_.stubs) {
        if (name != "yylval" && name != "yylloc") {
            names.push_back(name);
        }
    }
    if (!names.empty()) {
        write_error(
            fmt::format("{}: warning: no file defines {}; such a variable is 0, and such a function does nothing\n",
                        scanner_->file, fmt::join(names, ", ")));
    }
}

ProcessResult CompiledCode::execute(const Source& input, bool names_file, std::string& records) const {
    const TemporaryDirectory place;
    const std::filesystem::path trace = folder_->path("quadc-trace.txt");
    write_file(trace, "");
    CommandLine command{"/usr/bin/env", "QUADC_TRACE=" + trace.string(), program_.file};
    if (names_file) {
        // A compiler may insist on its language's suffix, or add that to a name which has none.
        const std::string suffix = std::filesystem::path(input.name()).extension();
        command.push_back("input" + (suffix.empty() ? ".txt" : suffix));
        write_file(place.path() / command.back(), input.text());
    }
    ProcessResult result = run_captured(command, {.input = std::string(input.text()),
                                                  .directory = place.path(),
                                                  .seconds = seconds_,
                                                  .memory_bytes = program_bytes,
                                                  .output_bytes = written_bytes});
    records = read_file(trace);
    return result;
}

CompiledRun CompiledCode::run(const Source& input, Rivals rivals) const {
    std::string records;
    ProcessResult result = execute(input, false, records);
    // A `main` that never called the scanner may want the name of a file.
    const auto missed_scanner = [&] {
        return runs_actions_ && scanner_ != nullptr && records.empty() && result.ending != Ending::TimedOut;
    };
    if (missed_scanner()) {
        result = execute(input, true, records);
    }
    if (result.ending != Ending::Exited || missed_scanner()) {
        constexpr std::size_t most_shown = 2000;
        write_error(as_whole_lines(result.output.substr(0, most_shown)) +
                    as_whole_lines(result.errors.substr(0, most_shown)));
        const std::string ending = result.ending == Ending::Exited ? "ended" : abnormal_ending(result, seconds_);
        const std::string_view note = "\nnote: it never called the scanner, with no argument or with the input's file "
                                      "as its argument; --no-actions runs the scanner without your `main`";
        throw InputError(
            fmt::format("on {}, the compiled code {}{}", input.name(), ending, missed_scanner() ? note : ""));
    }
    CompiledRun run{{}, as_whole_lines(result.output), as_whole_lines(result.errors), result.status};
    if (scanner_ != nullptr) {
        run.trace = read_trace(records, {*scanner_, folder_->flex_file(), program_, grammar_}, input.text(), rivals,
                               runs_actions_ ? std::nullopt : std::optional(result.status));
    }
    return run;
}

} // namespace quadc::lab::grammar
