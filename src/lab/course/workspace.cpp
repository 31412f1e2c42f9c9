// Makes a workspace, and the links by which it finds quadc.
#include "lab/course/workspace.h"

#include "support/failure.h"
#include "support/files.h"
#include "support/source.h"
#include "support/text.h"

#include <fmt/format.h>

#include <map>

namespace quadc::lab::course {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view number_file = ".lab";

/// The contents of a new workspace, by path.
std::map<fs::path, std::string> starting_files(const Lab& lab) {
    std::map<fs::path, std::string> files{{number_file, fmt::format("{}\n", lab.number)},
                                          {".gitignore", ".quadc/\nbuild/\n*.tab.[ch]\n*.lex.c\n"}};
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(lab.folder())) {
        if (entry.is_regular_file() && entry.path().filename() != checks_name) {
            files[entry.path().lexically_relative(lab.folder())] = read_file(entry);
        }
    }
    for (const std::string_view name : split(lab.borrowed_files, ' ')) {
        // The compiler's own sources go under src/ in the workspace.
        constexpr std::string_view sources = "include/";
        if (name.starts_with(sources)) {
            files[fs::path("src") / name.substr(sources.size())] = read_file(resource_path(name));
        } else if (!name.empty()) {
            files[name] = read_file(resource_path(name));
        }
    }
    return files;
}

void set_link(const fs::path& link, const fs::path& target) {
    if (std::error_code ignored; fs::read_symlink(link, ignored) != target) {
        fs::remove(link);
        fs::create_symlink(target, link);
    }
}

} // namespace

void start_workspace(const Lab& lab, const fs::path& folder) {
    if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
        throw UsageError(fmt::format("{} is in use; a lab starts in a new or empty folder", folder.string()));
    }
    for (const auto& [name, contents] : starting_files(lab)) {
        make_folder((folder / name).parent_path());
        write_file(folder / name, contents);
    }
    link_workspace(folder);
}

const Lab& lab_of_workspace(const fs::path& folder) {
    if (!fs::exists(folder / number_file)) {
        throw UsageError(fmt::format("'{}' is not a lab's workspace, since it has no {} file; make one with "
                                     "`quadc lab start N DIR`, or name the lab with --lab",
                                     folder.string(), number_file));
    }
    return find_lab(trimmed(Source::load(folder / number_file).text()));
}

void link_workspace(const fs::path& folder) {
    // In a workspace that was handed in, this may be anything, such as a link to somewhere else.
    const fs::path links = folder / ".quadc";
    if (fs::is_symlink(links)) {
        fs::remove(links);
    }
    make_folder(links);
    set_link(links / "quadc", executable_path());
    set_link(links / "share", fs::canonical(resource_path(".")));
}

} // namespace quadc::lab::course
