// The command lines of Bison and Flex, and their messages put in terms of the user's own file.
#include "lab/common/generators.h"

#include "support/failure.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/process.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace quadc::lab::grammar {
namespace {

constexpr std::string_view copy_name = "quadc-copy";
constexpr std::uint64_t generator_bytes = std::uint64_t{1} << 30;

/// No grammar has this many conflicts, so Bison writes its report and then stops short of generating a parser.
constexpr std::string_view unmet_expectation = "%expect 2000000000\n#line 1\n";

/// Flex needs well under a second for a real scanner, and would need hours for an exponentially large DFA.
double seconds_for(std::string_view tool) {
    return tool == "Flex" ? 10 : 30;
}

/// The line that a message is about, or 0.
int line_of_message(std::string_view message, const Source& original) {
    int line = 0;
    if (message.starts_with(copy_name) && message.substr(copy_name.size()).starts_with(':')) {
        std::from_chars(message.data() + copy_name.size() + 1, message.data() + message.size(), line);
    }
    return line >= 1 && line <= original.line_count() ? line : 0;
}

/// Neither tool tells a no-break space or a full-width ';' from the character that it looks like.
std::string look_alike_note(std::string_view line) {
    for (; !line.empty(); line.remove_prefix(1)) {
        if (const StrayCharacter stray = describe_stray(line); stray.look_alike != 0) {
            return "\nnote: this line has a " + stray.description;
        }
    }
    return "";
}

/// The user's own line. A look-alike is sought in the copy, where comments and code are blank.
std::string quoted_line(int line, const Source& original, const Source& copy) {
    if (line == 0 || trimmed(original.line_text(line)).empty()) {
        return "";
    }
    return fmt::format("\n{:5} | {}{}", line, printable(original.line_text(line).substr(0, 200)),
                       line <= copy.line_count() ? look_alike_note(copy.line_text(line)) : "");
}

/// Each message once, and each line once, after the last of a run of messages about it.
std::string messages_for_original(std::string_view errors, const Source& original, const Source& copy) {
    std::vector<std::string_view> messages = split(trimmed(errors), '\n');
    messages.erase(std::unique(messages.begin(), messages.end()), messages.end());
    messages.resize(std::min(messages.size(), limits::errors_shown));
    std::string text;
    int last_line = 0;
    for (const std::string_view message : messages) {
        const int line = line_of_message(message, original);
        text += line == last_line ? "\n" : quoted_line(last_line, original, copy) + "\n";
        text += message.starts_with(copy_name) ? original.name() + printable(message.substr(copy_name.size()))
                                               : printable(message);
        last_line = line;
    }
    return text + quoted_line(last_line, original, copy);
}

[[noreturn]] void throw_refusal(std::string_view tool, const ProcessResult& result, const Source& original,
                                std::string_view copy) {
    if (result.ending != Ending::Exited) {
        throw InputError(fmt::format("{} could not make the tables of {} within {} seconds and 1 GiB", tool,
                                     original.name(), seconds_for(tool)));
    }
    std::string message = fmt::format("{} refuses {}:{}", tool, original.name(),
                                      messages_for_original(result.errors, original, Source("", std::string(copy))));
    if (original.name().ends_with(tool == "Bison" ? ".l" : ".y")) {
        message +=
            "\nnote: `grammar check` and `parse` take a .y or .bnf file; `grammar scan` and --scanner take a .l file";
    } else if (tool == "Bison" && original.text().find("%%") == std::string_view::npos) {
        message += "\nnote: if the grammar is in the textbook's notation, the file's name must end in .bnf";
    }
    throw InputError(message);
}

ProcessResult run_on_copy(std::string_view tool, CommandLine command, std::string_view copy,
                          const TemporaryDirectory& folder) {
    write_file(folder.path() / copy_name, copy);
    command.emplace_back(copy_name);
    return run_captured(command, {.directory = folder.path(),
                                  .seconds = seconds_for(tool),
                                  .memory_bytes = generator_bytes,
                                  .output_bytes = generator_bytes});
}

} // namespace

std::string run_bison(std::string_view copy, const Source& original) {
    const TemporaryDirectory folder;
    const ProcessResult result =
        run_on_copy("Bison", {require({"bison", "bison"}), "-Wnone", "-fno-caret", "--xml=report.xml"},
                    std::string(unmet_expectation).append(copy), folder);
    if (result.ending != Ending::Exited || !std::filesystem::exists(folder.path() / "report.xml")) {
        throw_refusal("Bison", result, original, copy);
    }
    return read_file(folder.path() / "report.xml");
}

std::string run_flex(std::string_view copy, const Source& original) {
    const TemporaryDirectory folder;
    ProcessResult result = run_on_copy(
        "Flex", {require({"flex", "flex"}), "--nowarn", "--8bit", "-Cae", "--reject", "--preproc=0", "--stdout"}, copy,
        folder);
    if (!result.succeeded()) {
        throw_refusal("Flex", result, original, copy);
    }
    return std::move(result.output);
}

} // namespace quadc::lab::grammar
