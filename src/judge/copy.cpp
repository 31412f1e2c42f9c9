// A copy keeps its original's time of modification, so that `make` finds nothing new to do in it.
#include "judge/copy.h"

#include "support/process.h"

#include <unistd.h>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

void copy_one_file(const fs::path& from, const fs::path& to) {
    without_starting_processes([&] { fs::copy_file(from, to); });
    fs::permissions(to, fs::perms::owner_read | fs::perms::owner_write, fs::perm_options::add);
    fs::last_write_time(to, fs::last_write_time(from));
}

void copy_resolved_link(const fs::path& from, const fs::path& to) {
    const fs::path target = fs::read_symlink(from);
    std::error_code ignored;
    if (target.is_relative() && *target.lexically_normal().begin() != "..") {
        fs::copy_symlink(from, to); // it stays inside the copy
    } else if (fs::is_regular_file(from, ignored) && access(from.c_str(), X_OK) != 0) {
        copy_one_file(from, to);
    } else if (fs::exists(from, ignored)) {
        fs::create_symlink(fs::canonical(from), to);
    }
}

} // namespace

void copy_tree(const fs::path& from, const fs::path& to, Links links) {
    if (fs::is_symlink(from)) {
        links == Links::Kept ? fs::copy_symlink(from, to) : copy_resolved_link(from, to);
    } else if (links == Links::Resolved && access(from.c_str(), R_OK) != 0) {
        return; // the command could not have read it either
    } else if (fs::is_regular_file(from)) {
        copy_one_file(from, to);
    } else if (fs::is_directory(from) && !fs::equivalent(from, fs::temp_directory_path())) {
        fs::create_directory(to);
        for (const fs::path& entry : fs::directory_iterator(from)) {
            copy_tree(entry, to / entry.filename(), links);
        }
    }
}

void make_accessible(const fs::path& folder) {
    std::error_code ignored; // what a wrapper has made as another user cannot be changed
    fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add, ignored);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.is_symlink(ignored)) {
            continue;
        }
        if (entry.is_directory(ignored)) {
            make_accessible(entry);
        } else if (access(entry.path().c_str(), R_OK) != 0) {
            fs::permissions(entry, fs::perms::owner_read, fs::perm_options::add, ignored);
        }
    }
}

} // namespace quadc::judge
