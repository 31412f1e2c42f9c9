// The command lines of Bison and Flex, and their complaints put in terms of the user's own file.
#include "lab/grammar/common/generators.h"

#include "support/failure.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/process.h"
#include "support/text.h"

#include <fmt/format.h>

#include <charconv>

namespace quadc::lab::grammar {
namespace {

constexpr std::string_view copy_name = "quadc-copy";
constexpr double generator_seconds = 30;
constexpr std::uint64_t generator_bytes = std::uint64_t{1} << 30;

/// No grammar has this many conflicts, so Bison writes its report and then stops short of generating a parser.
constexpr std::string_view unmet_expectation = "%expect 2000000000\n#line 1\n";

std::string retold(std::string_view complaint, const Source& original) {
    if (!complaint.starts_with(copy_name)) {
        return "\n" + printable(complaint);
    }
    complaint.remove_prefix(copy_name.size());
    std::string text = "\n" + original.name() + printable(complaint);
    int line = 0;
    if (complaint.starts_with(':')) {
        std::from_chars(complaint.data() + 1, complaint.data() + complaint.size(), line);
    }
    if (line >= 1 && line <= original.line_count() && !trimmed(original.line_text(line)).empty()) {
        text += fmt::format("\n{:5} | {}", line, printable(original.line_text(line).substr(0, 200)));
    }
    return text;
}

[[noreturn]] void pass_on_refusal(std::string_view tool, const ProcessResult& result, const Source& original) {
    if (result.ending != Ending::Exited) {
        throw InputError(fmt::format("{} could not make the tables of {} within {} seconds and 1 GiB", tool,
                                     original.name(), generator_seconds));
    }
    std::string message = fmt::format("{} refuses {}:", tool, original.name());
    std::vector<std::string_view> complaints = split(trimmed(result.errors), '\n');
    complaints.resize(std::min(complaints.size(), limits::errors_shown));
    for (const std::string_view complaint : complaints) {
        message += retold(complaint, original);
    }
    throw InputError(message);
}

ProcessResult run_on_copy(CommandLine command, std::string_view copy, const TemporaryDirectory& folder) {
    write_file(folder.path() / copy_name, copy);
    command.emplace_back(copy_name);
    return run_captured(command, {.directory = folder.path(),
                                  .seconds = generator_seconds,
                                  .memory_bytes = generator_bytes,
                                  .output_bytes = generator_bytes});
}

} // namespace

std::string run_bison(std::string_view copy, const Source& original) {
    const TemporaryDirectory folder;
    const ProcessResult result = run_on_copy({require({"bison", "bison"}), "-Wnone", "-fno-caret", "--xml=report.xml"},
                                             std::string(unmet_expectation).append(copy), folder);
    if (result.ending != Ending::Exited || !std::filesystem::exists(folder.path() / "report.xml")) {
        pass_on_refusal("Bison", result, original);
    }
    return read_file(folder.path() / "report.xml");
}

std::string run_flex(std::string_view copy, const Source& original) {
    const TemporaryDirectory folder;
    ProcessResult result = run_on_copy(
        {require({"flex", "flex"}), "--nowarn", "--8bit", "-Cae", "--reject", "--preproc=0", "--stdout"}, copy, folder);
    if (!result.succeeded()) {
        pass_on_refusal("Flex", result, original);
    }
    return std::move(result.output);
}

} // namespace quadc::lab::grammar
