// bubblewrap starts from an empty file system, so a path is hidden unless a mount shows it.
#include "judge/file_view.h"

#include <optional>

namespace quadc::judge {

namespace fs = std::filesystem;

fs::path real_path_of(const fs::path& path) {
    std::error_code ignored;
    return fs::canonical(path, ignored);
}

void FileView::show(const fs::path& path, Access access) {
    const fs::path real = real_path_of(path);
    if (real.empty()) {
        return;
    }
    fs::path reached;
    for (const fs::path& part : fs::absolute(path)) {
        const fs::path next = reached / part;
        if (fs::is_symlink(next) && links_.emplace(next, fs::read_symlink(next)).second) {
            // The link may lead through more links. Only those are wanted, and not the whole folder at their end.
            FileView further;
            further.show(reached / links_[next]);
            links_.merge(further.links_);
        }
        reached = real_path_of(next);
    }
    if (access == Access::Writable) {
        places_[real] = access;
    } else {
        places_.emplace(real, access);
    }
}

void FileView::hide(const fs::path& path) {
    // There may be thousands of tests, and most lie where nothing is shown.
    if (const fs::path real = real_path_of(path);
        !real.empty() && (fs::is_directory(real) || access_to(real) != Access::Hidden)) {
        places_[real] = Access::Hidden;
    }
}

void FileView::hide_unless_shown(const fs::path& folder) {
    if (const fs::path real = real_path_of(folder); !real.empty()) {
        places_.emplace(real, Access::Hidden);
    }
}

FileView::Access FileView::access_to(const fs::path& real_path) const {
    std::optional<Access> nearest;
    for (fs::path place = real_path; place.has_relative_path(); place = place.parent_path()) {
        if (const auto found = places_.find(place); found != places_.end()) {
            if (found->second == Access::Writable) {
                return Access::Writable; // nothing is hidden inside the command's own folder
            }
            nearest = nearest.value_or(found->second);
        }
    }
    return nearest.value_or(Access::Hidden);
}

CommandLine FileView::mounts() const {
    CommandLine words;
    for (const auto& [place, access] : places_) {
        const Access around = access_to(place.parent_path());
        if (access == around || around == Access::Writable || !place.has_relative_path()) {
            continue;
        }
        if (access != Access::Hidden) {
            words.insert(words.end(), {access == Access::Writable ? "--bind" : "--ro-bind", place, place});
        } else if (fs::is_directory(place)) {
            words.insert(words.end(), {"--tmpfs", place});
        } else {
            words.insert(words.end(), {"--ro-bind", "/dev/null", place});
        }
    }
    for (const auto& [link, target] : links_) {
        if (access_to(link.parent_path()) == Access::Hidden) {
            words.insert(words.end(), {"--symlink", target, link});
        }
    }
    return words;
}

} // namespace quadc::judge
