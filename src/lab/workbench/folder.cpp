// Every path is resolved to its canonical form and checked just before it is used.
#include "lab/workbench/folder.h"

#include "lab/common/user_folder.h"
#include "support/failure.h"
#include "support/files.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdint>
#include <deque>

namespace quadc::lab::workbench {
namespace {

namespace fs = std::filesystem;

constexpr int deepest_listed = 2;
constexpr std::size_t most_entries_listed = 2000;

/// Empty if the file has gone. An editor that saves by renaming changes the inode.
std::string stamp_of(const fs::path& file) {
    std::error_code error;
    const fs::file_time_type time = fs::last_write_time(file, error);
    struct stat status {};
    if (error || stat(file.c_str(), &status) != 0) {
        return "";
    }
    return fmt::format("{}-{}-{}", status.st_ino, status.st_size,
                       static_cast<std::int64_t>(time.time_since_epoch().count()));
}

} // namespace

Folder::Folder(const fs::path& path) {
    if (!fs::is_directory(path)) {
        throw UsageError(fmt::format("there is no folder '{}'", path.string()));
    }
    path_ = fs::canonical(path);
}

bool Folder::holds(const fs::path& path) const {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    // A link that is left after that leads to nothing yet, and writing through it would create a file anywhere.
    return !error && !fs::is_symlink(real, error) && std::ranges::mismatch(path_, real).in1 == path_.end();
}

fs::path Folder::resolve(const fs::path& name) const {
    const bool climbs = std::ranges::count(name, fs::path("..")) > 0;
    if (name.is_absolute() || climbs || name.native().find('\0') != std::string::npos || !holds(path_ / name)) {
        throw UsageError(fmt::format("{} is outside the folder {}", name.string(), path_.string()));
    }
    return fs::weakly_canonical(path_ / name);
}

std::optional<std::string> Folder::read(const fs::path& name) const {
    const fs::path file = resolve(name);
    if (!fs::exists(file)) {
        return std::nullopt;
    }
    if (!fs::is_regular_file(file)) {
        throw UsageError(fmt::format("{} is not a regular file", name.string()));
    }
    std::string bytes = read_file(file, most_file_bytes + 1);
    if (bytes.size() > most_file_bytes) {
        throw UsageError(fmt::format("{} is larger than 1 MiB, the most that the workbench opens", name.string()));
    }
    return bytes;
}

void Folder::write(const fs::path& name, std::string_view bytes) const {
    const fs::path file = resolve(name);
    if (bytes.size() > most_file_bytes) {
        throw UsageError(fmt::format("{} is larger than 1 MiB, the most that the workbench saves", name.string()));
    }
    make_folder(file.parent_path());
    write_file(file, bytes);
}

/// Breadth first, so that the limit leaves out the deepest files.
std::map<std::string, std::string> Folder::list(const fs::path& name, std::string_view skipped) const {
    const fs::path top = resolve(name);
    std::map<std::string, std::string> stamps;
    std::size_t seen = 0;
    std::error_code ignored;
    for (std::deque<fs::path> pending{""}; !pending.empty(); pending.pop_front()) {
        for (const fs::directory_entry& entry : fs::directory_iterator(top / pending.front(), ignored)) {
            if (++seen > most_entries_listed) {
                return stamps;
            }
            const fs::path inner = pending.front() / entry.path().filename();
            const bool is_link = entry.is_symlink(ignored);
            if (inner.filename().string().starts_with('.') || inner == skipped || (is_link && !holds(entry))) {
                continue;
            }
            if (entry.is_regular_file(ignored)) {
                stamps[inner] = stamp_of(entry);
            } else if (!is_link && entry.is_directory(ignored) &&
                       std::distance(inner.begin(), inner.end()) <= deepest_listed) {
                pending.push_back(inner);
            }
        }
    }
    return stamps;
}

fs::path scratch_folder() {
    const std::optional<fs::path> base = user_folder("XDG_STATE_HOME", ".local/state");
    if (!base) {
        throw UsageError("neither XDG_STATE_HOME nor HOME names a folder, so give one: quadc serve FOLDER");
    }
    fs::path folder = *base / "quadc/workbench";
    make_folder(folder);
    fs::permissions(folder, fs::perms::owner_all);
    return folder;
}

} // namespace quadc::lab::workbench
