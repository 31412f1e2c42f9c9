// A file on the disk hides the original of the same name.
#include "lab/workbench/projects.h"

#include "lab/language/cache.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace quadc::lab::workbench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view examples_folder = "quadc-examples";

/// A grammar is used together with the files that have its name and these suffixes.
std::vector<std::string> files_of_pair(const fs::path& name) {
    if (name.extension() != ".y" && name.extension() != ".l") {
        return {};
    }
    return {fs::path(name).replace_extension(".y"), fs::path(name).replace_extension(".l"),
            fs::path(name).replace_extension(".map")};
}

} // namespace

std::string version_of(const std::optional<std::string>& bytes) {
    return bytes ? language::digest(*bytes) : "none";
}

std::optional<std::string> built_in_file(const std::string& name) {
    const fs::path file = resource_path("grammar") / name;
    const bool is_of_pair = file.extension() == ".y" || file.extension() == ".l" || file.extension() == ".map";
    if (!is_of_pair || name.find('/') != std::string::npos || !fs::is_regular_file(file)) {
        return std::nullopt;
    }
    return read_file(file);
}

Projects::Projects(Folder folder)
    : folder_(std::move(folder)), examples_(Json::parse(read_file(resource_path("docs/examples/workbench.json")))) {}

const Json& Projects::files_of(const std::string& project) const {
    static const Json none = Json::object();
    if (!project.empty() && !examples_.contains(project)) {
        throw UsageError(fmt::format("there is no example '{}'", printable(project)));
    }
    return project.empty() ? none : examples_.at(project).at("files");
}

fs::path Projects::place_of(const std::string& project, const std::string& name) const {
    files_of(project);
    const fs::path inner(name);
    const auto is_hidden = [](const fs::path& part) { return part.string().starts_with('.'); };
    if (inner.is_absolute() || std::ranges::any_of(inner, is_hidden)) {
        throw UsageError(fmt::format("{} is hidden, or outside the folder", printable(name)));
    }
    return project.empty() ? inner : fs::path(examples_folder) / project / inner;
}

std::map<std::string, std::string> Projects::list(const std::string& project) const {
    std::map<std::string, std::string> stamps = folder_.list(place_of(project, ""), examples_folder);
    for (const auto& file : files_of(project).items()) {
        stamps.try_emplace(file.key(), "original");
    }
    return stamps;
}

std::optional<std::string> Projects::read(const std::string& project, const std::string& name) const {
    std::optional<std::string> saved = folder_.read(place_of(project, name));
    return saved ? saved : original(project, name);
}

/// An example gives either a file's text, or the name of the file to copy.
std::optional<std::string> Projects::original(const std::string& project, const std::string& name) const {
    const Json& files = files_of(project);
    if (!files.contains(name)) {
        return built_in_file(name);
    }
    const Json& file = files.at(name);
    return file.is_string() ? file.get<std::string>() : read_file(resource_path(file.at("from").get<std::string>()));
}

bool Projects::save(const std::string& project, const std::string& name, std::string_view bytes,
                    const std::string& version) {
    const std::lock_guard lock(saving_);
    const std::optional<std::string> present = read(project, name);
    if (version_of(present) != version && present != bytes) {
        return false;
    }
    const bool is_first_save = !fs::exists(folder_.resolve(place_of(project, name)));
    folder_.write(place_of(project, name), bytes);

    // The files that go with it are written too, so that the other commands can use the folder.
    std::vector<std::string> companions = is_first_save ? files_of_pair(name) : std::vector<std::string>();
    for (const auto& file : files_of(project).items()) {
        companions.push_back(file.key());
    }
    for (const std::string& companion : companions) {
        const fs::path place = place_of(project, companion);
        if (!fs::exists(fs::symlink_status(folder_.path() / place))) {
            if (const std::optional<std::string> text = original(project, companion)) {
                folder_.write(place, *text);
            }
        }
    }
    return true;
}

void Projects::copy(const std::string& project, const fs::path& destination) const {
    const std::map<std::string, std::string> files = list(project);
    if (fs::exists(fs::symlink_status(destination)) || !fs::create_directory(destination)) {
        throw UsageError(fmt::format("{} exists already; choose another name", destination.string()));
    }
    try {
        for (const auto& [name, stamp] : files) {
            make_folder((destination / name).parent_path());
            if (const fs::path saved = folder_.resolve(place_of(project, name)); fs::exists(saved)) {
                fs::copy_file(saved, destination / name);
            } else if (const std::optional<std::string> text = original(project, name)) {
                write_file(destination / name, *text);
            }
        }
    } catch (...) {
        std::error_code ignored;
        fs::remove_all(destination, ignored); // a part of a copy could be taken for the whole
        throw;
    }
}

void Projects::add_neighbours(const std::string& project, const std::string& name, const fs::path& to) const {
    std::error_code ignored; // a link is not made where there is a file already
    const fs::path beside = folder_.resolve(place_of(project, name).parent_path());
    for (const fs::directory_entry& entry : fs::directory_iterator(beside, ignored)) {
        if (!entry.is_symlink(ignored) || folder_.holds(entry)) {
            fs::create_symlink(entry, to / entry.path().filename(), ignored);
        }
    }
    std::vector<std::string> originals = files_of_pair(name);
    for (const auto& file : files_of(project).items()) {
        originals.push_back(file.key());
    }
    for (const std::string& other : originals) {
        const fs::path file = to / fs::path(other).filename();
        const std::optional<std::string> text = original(project, other);
        if (text && !fs::exists(fs::symlink_status(file))) {
            write_file(file, *text);
        }
    }
}

} // namespace quadc::lab::workbench
