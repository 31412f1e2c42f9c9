// The judge does not rewrite the relative paths in a command. It copies or links the files that they name instead.
#include "judge/workspace.h"

#include "courses/table.h"
#include "judge/copy.h"

#include <algorithm>
#include <cstring>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

/// Puts {home}/ before each path that begins with "../", because a parent folder cannot be copied into the workspace.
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

ProcessResult run_confined(const fs::path& folder, const CommandLine& command, const TestedCompiler& tested,
                           const Limits& limits, std::string input) {
    ProcessResult result = run_captured(tested.confinement.around(command, folder, tested.home),
                                        {std::move(input), folder, sleep_allowed_with(limits.seconds),
                                         limits.memory_bytes, limits.output_bytes, limits.seconds});
    make_accessible(folder);
    return result;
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

ProcessResult Workspace::run(std::string_view command, std::vector<Placeholder> placeholders, std::string input) {
    std::string shown = with_values(std::string(command), placeholders);
    return record(std::move(shown), run_in(path(), with_parents_at_home(command), tested_, limits_,
                                           std::move(placeholders), std::move(input)));
}

ProcessResult Workspace::run(const CommandLine& command, std::string input) {
    return record(shell_text(command), run_confined(path(), command, tested_, limits_, std::move(input)));
}

ProcessResult Workspace::run_tool(const CommandLine& command) {
    constexpr Limits least{60, std::uint64_t{4} << 30, std::uint64_t{1} << 30};
    const Limits limits{std::max(least.seconds, limits_.seconds), std::max(least.memory_bytes, limits_.memory_bytes),
                        std::max(least.output_bytes, limits_.output_bytes)};
    return record(shell_text(command), run_confined(path(), command, tested_, limits, ""));
}

ProcessResult Workspace::record(std::string command, ProcessResult result) {
    steps_.push_back({std::move(command), result});
    return result;
}

std::vector<fs::path> Workspace::new_files() const {
    std::vector<fs::path> names;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(path(), error), end; entry != end; entry.increment(error)) {
        const fs::path name = entry->path().lexically_relative(path());
        if (name.filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (fs::is_regular_file(entry->symlink_status()) &&
                   fs::last_write_time(tested_.home / name, error) != entry->last_write_time()) {
            names.push_back(name);
        }
    }
    // The answer lies at the top, so those files come first.
    std::ranges::sort(names, {}, [](const fs::path& name) { return std::pair(name.has_parent_path(), name); });
    return names;
}

ProcessResult run_in(const fs::path& folder, std::string_view command, const TestedCompiler& tested,
                     const Limits& limits, std::vector<Placeholder> placeholders, std::string input) {
    placeholders.push_back({"{dir}", folder});
    placeholders.push_back({"{home}", tested.home});
    placeholders.push_back({"{runtime}", resource_path("runtime")});
    return run_confined(folder, in_shell(filled_in(command, placeholders)), tested, limits, std::move(input));
}

} // namespace quadc::judge
