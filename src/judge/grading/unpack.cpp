// Students and course sites wrap a project in extra folders and archives. This file finds the project inside them.
#include "judge/grading/unpack.h"

#include "judge/copy.h"
#include "judge/grading/archive.h"
#include "judge/grading/submissions.h"
#include "judge/shell.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <map>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

void copy_submission(const fs::path& from, const fs::path& to) {
    copy_tree(fs::canonical(from), to, Links::Kept);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(to)) {
        if (!entry.is_symlink()) { // a folder that came through Windows does not say which files are scripts either
            fs::permissions(entry, fs::perms::owner_exec, fs::perm_options::add);
        }
    }
}

bool has_suffix_among(const fs::path& file, std::string_view suffixes) {
    return file.has_extension() && is_listed(suffixes, lower_case(file.extension().string()));
}

/// Whether the file is a report, a README or a picture, and so is not a part of the project.
bool is_document(const fs::path& file) {
    const std::string name = lower_case(file.filename().string());
    const bool has_document_name =
        is_listed("readme license", name) ||
        has_suffix_among(file, ".pdf .doc .docx .odt .rtf .ppt .pptx .txt .md .htm .html .png .jpg .jpeg");
    return has_document_name && !is_listed("cmakelists.txt requirements.txt", name) &&
           !fs::is_directory(fs::symlink_status(file));
}

/// Whether the commands name the file or folder in a path, as in `src/main.py`, or as a package, as in `src.main`.
bool is_named_in(std::string commands, const fs::path& entry) {
    const std::string name = entry.filename().string();
    if (mentions(commands, name)) {
        return true;
    }
    // The package must contain the module, so `Compiler.jar` does not name a folder `Compiler`.
    std::ranges::replace(commands, '.', '/');
    std::error_code ignored;
    return std::any_of(fs::directory_iterator(entry, ignored), fs::directory_iterator(),
                       [&](const fs::directory_entry& module) {
                           return mentions(commands, name + '/' + module.path().stem().string());
                       });
}

/// The only entry of a folder, apart from documents and system files. An entry that the commands name is not returned,
/// because it is a part of the project and not a wrapper.
std::optional<fs::path> lone_entry(const fs::path& folder, const std::string& commands) {
    std::vector<fs::path> entries;
    for (const fs::path& entry : fs::directory_iterator(folder)) {
        if (!is_system_file(entry) && (!is_document(entry) || is_named_in(commands, entry))) {
            entries.push_back(entry);
        }
    }
    const bool is_lone =
        entries.size() == 1 && !fs::is_symlink(entries.front()) && !is_named_in(commands, entries.front());
    return is_lone ? std::optional(entries.front()) : std::nullopt;
}

/// Looks through the folders and archives that wrap a project. An inner archive is unpacked in `scratch`.
fs::path project_root(fs::path folder, const fs::path& scratch, const std::string& commands) {
    constexpr int most_inner_archives = 2;
    int archives = 0;
    while (const std::optional<fs::path> entry = lone_entry(folder, commands)) {
        if (fs::is_directory(*entry)) {
            folder = *entry;
        } else if (has_suffix_among(*entry, ".zip .tar .gz .tgz .bz2 .xz .7z .rar") && archives < most_inner_archives) {
            folder = scratch / std::to_string(++archives);
            fs::create_directory(folder);
            unpack_archive(*entry, folder);
        } else {
            break;
        }
    }
    return folder;
}

/// macOS stores the attributes of `main.c` as `._main.c`, which a build that searches for sources would compile.
void remove_macos_attributes(const fs::path& project) {
    std::vector<fs::path> found;
    for (const fs::path& entry : fs::recursive_directory_iterator(project)) {
        if (entry.filename() == "__MACOSX" || entry.filename().string().starts_with("._")) {
            found.push_back(entry);
        }
    }
    for (const fs::path& entry : found) {
        fs::remove_all(entry);
    }
}

/// A student's clock may be ahead, and a build tool would then never find its work up to date. The order is kept.
void clamp_future_times(const fs::path& project) {
    const auto now = fs::file_time_type::clock::now();
    std::map<fs::file_time_type, std::vector<fs::path>, std::greater<>> in_future;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(project)) {
        if (fs::is_regular_file(entry.symlink_status()) && entry.last_write_time() > now) {
            in_future[entry.last_write_time()].push_back(entry);
        }
    }
    auto time = now;
    for (const auto& [stated, files] : in_future) {
        time -= std::chrono::milliseconds(10);
        for (const fs::path& file : files) {
            fs::last_write_time(file, time);
        }
    }
}

} // namespace

fs::path unpack(const fs::path& submission, const fs::path& folder, const std::string& commands) {
    try {
        const fs::path outermost = folder / "0";
        fs::create_directory(outermost);
        fs::is_directory(submission) ? copy_submission(submission, outermost) : unpack_archive(submission, outermost);
        // Many build tools fail in a folder whose name has a space or is not UTF-8.
        fs::path project = folder / "project";
        fs::rename(project_root(outermost, folder, commands), project);
        remove_macos_attributes(project);
        clamp_future_times(project);
        return project;
    } catch (const fs::filesystem_error& error) {
        if (error.code() == std::errc::no_space_on_device) {
            throw; // no fault of the student's
        }
        throw InputError(fmt::format("{}: {}", error.path1().filename().string(), error.code().message()));
    }
}

} // namespace quadc::judge
