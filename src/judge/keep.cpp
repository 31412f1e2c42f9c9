// Only plain files are kept, and none is executable: they come from a program that is not trusted.
#include "judge/keep.h"

#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

/// A program that was stopped at a limit may have written a great deal, so only this much of each text is kept.
constexpr std::size_t most_bytes_after_limit = 64 << 10;

std::string shortened(std::string_view text, std::size_t most) {
    if (text.size() <= most) {
        return std::string(text);
    }
    return fmt::format("{}\n[{} bytes are left out]\n{}", text.substr(0, most / 2), text.size() - most,
                       text.substr(text.size() - most / 2));
}

std::string log_of(const Step& step) {
    const ProcessResult& result = step.result;
    const bool reached_limit = result.ending == Ending::TimedOut || result.ending == Ending::TooMuchOutput;
    std::string log = fmt::format("$ {}\n", step.command);
    for (const auto& [title, text] : {std::pair("output", &result.output), std::pair("error", &result.errors)}) {
        if (!text->empty()) {
            log += fmt::format("--- standard {}\n{}{}", title,
                               shortened(*text, reached_limit ? most_bytes_after_limit : SIZE_MAX),
                               text->ends_with('\n') ? "" : "\n");
        }
    }
    return log + (reached_limit ? "--- stopped at a limit\n\n" : fmt::format("--- exit status {}\n\n", result.status));
}

/// Copies the files that the case has made or changed, and returns a note on any that were too large.
std::string keep_files(const fs::path& folder, const Workspace& workspace, std::size_t most_each) {
    constexpr std::size_t most_files = 100;
    std::uint64_t bytes_left = workspace.limits().output_bytes;
    std::size_t count = 0;
    std::string note;
    for (const fs::path& name : workspace.new_files()) {
        const std::uint64_t size = fs::file_size(workspace.path() / name);
        if (size > std::min<std::uint64_t>(bytes_left, most_each) || ++count > most_files) {
            note += fmt::format("{} ({} bytes) is not kept\n", printable(name.string()), size);
            continue;
        }
        bytes_left -= size;
        make_folder((folder / name).parent_path());
        write_file(folder / name, read_file(workspace.path() / name));
    }
    return note;
}

void make_marked_folder(const fs::path& place) {
    make_folder(place);
    write_file(place / kept_folder_mark, "quadc judge replaces this folder when it judges the case again.\n");
}

} // namespace

std::vector<fs::path> places_to_keep(const fs::path& folder, std::span<const Case> cases) {
    constexpr std::size_t longest_name = 200;
    std::vector<fs::path> places;
    std::set<std::string> taken;
    for (const Case& test : cases) {
        std::string name = printable(test.name.substr(0, longest_name));
        std::ranges::replace(name, '/', '-');
        name.insert(0, name.empty() || name.starts_with('.') ? "_" : "");
        std::string unique = name;
        for (int number = 2; !taken.insert(unique).second; ++number) {
            unique = fmt::format("{}~{}", name, number);
        }
        places.push_back(folder / unique);
    }
    return places;
}

bool clear_place(const fs::path& place, const fs::path& input) {
    std::error_code error;
    if (!fs::exists(fs::symlink_status(place, error))) {
        return true;
    }
    const fs::path from_place = fs::relative(input, place, error);
    if (!fs::exists(place / kept_folder_mark, error) || from_place.empty() || *from_place.begin() != "..") {
        return false;
    }
    fs::remove_all(place, error);
    return !error;
}

void keep_failure(const fs::path& place, const Evidence& evidence, std::string_view script) {
    const Result& result = evidence.result;
    const bool reached_limit = result.verdict == Verdict::TimeOut || result.verdict == Verdict::TooMuchOutput;
    make_marked_folder(place);
    const std::string note = keep_files(place / "files", evidence.workspace,
                                        reached_limit && !result.has_compiled ? most_bytes_after_limit : SIZE_MAX);
    write_file(place / "log.txt", fmt::format("{}{}: {}{}", joined(evidence.workspace.steps(), "", log_of),
                                              result.verdict_name(), result.detail, note));
    write_file(place / "input.txt", evidence.test.input);
    write_file(place / "expected.txt", evidence.expected);
    if (evidence.printed) {
        write_file(place / "printed.txt",
                   shortened(*evidence.printed, reached_limit ? most_bytes_after_limit : SIZE_MAX));
    }
    write_file(place / "reproduce.sh",
               fmt::format("#!/bin/sh\n# Judges this one case again, with the same options.\nprogram={}\nhere={}\n{}\n",
                           shell_text({fs::absolute(evidence.test.file)}), shell_text({fs::absolute(place)}), script));
}

void keep_build_log(const fs::path& place, const Step& build) {
    make_marked_folder(place);
    write_file(place / "log.txt", log_of(build));
}

} // namespace quadc::judge
