// A command's text is left as the user wrote it, and the folder is made to suit it.
#include "judge/workspace.h"

#include "courses/table.h"
#include "judge/compare.h"
#include "judge/copy.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstring>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

/// Nothing in the folder can stand for "..", so a word that begins so is made to begin at the home folder.
std::string with_parents_at_home(std::string_view command) {
    std::string text;
    for (std::size_t at = 0; at < command.size(); ++at) {
        const bool starts_word = at == 0 || std::strchr(" \t'\"=:", command[at - 1]) != nullptr;
        text += starts_word && command.substr(at).starts_with("../") ? "{home}/" : "";
        text += command[at];
    }
    return text;
}

/// Replaces the copy of each program that the commands run from that folder by a link to the original.
void link_programs(std::string_view commands, const fs::path& folder, const fs::path& workspace) {
    for (const fs::path& file : named_files(commands)) {
        const fs::path name = file.lexically_normal();
        const fs::path copy = fs::canonical(workspace) / name;
        // A link on the way to the copy may lead to the user's own file, which must stay.
        if (*name.begin() == folder.filename() && mentions(commands, name.string()) &&
            fs::weakly_canonical(copy) == copy && fs::remove(copy)) {
            fs::create_symlink(folder.parent_path() / name, copy);
        }
    }
}

ProcessResult run_wrapped(const fs::path& folder, const CommandLine& command, const TestedCompiler& tested,
                          const Limits& limits, std::string input) {
    const ProcessOptions options{std::move(input), folder, limits.seconds, limits.memory_bytes, limits.output_bytes};
    if (tested.wrapper.empty()) {
        return run_captured(command, options);
    }
    std::string wrapper = tested.wrapper; // one command, however many lines it takes
    for (std::size_t at = wrapper.find('\n'); at != std::string::npos; at = wrapper.find('\n', at + 1)) {
        wrapper[at] = at > 0 && wrapper[at - 1] == '\\' ? '\n' : ' ';
    }
    const std::array<Placeholder, 2> folders{{{"{dir}", folder}, {"{home}", tested.home}}};
    return run_captured(in_shell(filled_in(wrapper, folders) + ' ' + shell_text(command)), options);
}

} // namespace

void Workspace::copy_home(std::string_view commands, std::span<const fs::path> hidden) const {
    for (const fs::path& file : fs::directory_iterator(tested_.home)) {
        const fs::path name = file.filename();
        const bool is_wanted = tested_.is_submission || mentions(commands, name.string());
        // Students hand in the harness's files by mistake, and a stale one must never be taken for a result.
        if (!is_wanted || courses::is_harness_file(name.string()) || std::ranges::count(hidden, name) > 0) {
            continue;
        }
        if (tested_.is_submission) {
            copy_tree(file, path() / name, Links::Kept);
        } else if (fs::is_regular_file(file) && only_runs(commands, file)) {
            fs::create_symlink(file, path() / name); // so that it finds the modules and libraries beside it
        } else if (fs::exists(file)) {
            copy_tree(fs::canonical(file), path() / name, Links::Resolved);
            if (only_runs(commands, file)) {
                link_programs(commands, file, path());
            }
        }
    }
}

ProcessResult Workspace::run(std::string_view command, std::vector<Placeholder> placeholders, std::string input) const {
    return run_in(path(), with_parents_at_home(command), tested_, limits_, std::move(placeholders), std::move(input));
}

ProcessResult Workspace::run(const CommandLine& command, std::string input) const {
    return run_wrapped(path(), command, tested_, limits_, std::move(input));
}

ProcessResult run_in(const fs::path& folder, std::string_view command, const TestedCompiler& tested,
                     const Limits& limits, std::vector<Placeholder> placeholders, std::string input) {
    placeholders.push_back({"{dir}", folder});
    placeholders.push_back({"{home}", tested.home});
    return run_wrapped(folder, in_shell(filled_in(command, placeholders)), tested, limits, std::move(input));
}

ProcessResult seen_through_shell(ProcessResult result) {
    constexpr int last_usual_signal = 31;
    if (result.ending == Ending::Exited && result.status > 128 && result.status <= 128 + last_usual_signal) {
        result.ending = result.status == 128 + SIGXFSZ ? Ending::TooMuchOutput : Ending::Signalled;
    }
    return result;
}

Result abnormal_end(const ProcessResult& result, std::string_view who, const Limits& limits) {
    if (result.ending == Ending::TimedOut) {
        return {Verdict::TimeOut, fmt::format("{} was still running after {} s\n", who, limits.seconds)};
    }
    if (result.ending == Ending::TooMuchOutput) {
        return {Verdict::TooMuchOutput, fmt::format("{} wrote more than {} MiB\n", who, limits.output_bytes >> 20)};
    }
    const int signal_number = result.status - 128;
    return {Verdict::Crash, fmt::format("{} was stopped by signal {} ({})\n{}", who, signal_number,
                                        strsignal(signal_number), excerpt(result.errors))};
}

} // namespace quadc::judge
