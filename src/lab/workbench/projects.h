// A project is a set of files that the page edits: those of the folder itself, or those of one example.
//
// An example's files are read from quadc's own copy until one of them is saved. From then on they are in a subfolder
// of their own, so opening an example never touches other work. The built-in grammars are read in the same way, as if
// every project had a copy of them.
#pragma once

#include "lab/workbench/folder.h"
#include "support/json.h"

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace quadc::lab::workbench {

/// A name for a file's contents, or for its absence.
std::string version_of(const std::optional<std::string>& bytes);

/// A file of a built-in language, such as sysy.y, or nothing.
std::optional<std::string> built_in_file(const std::string& name);

/// A project is named by its example, or by "" for the folder. The functions throw UsageError for a bad name.
class Projects {
public:
    explicit Projects(Folder folder);

    const Folder& folder() const { return folder_; }

    /// The contents of docs/examples/workbench.json.
    const Json& examples() const { return examples_; }

    /// The files' names and stamps.
    std::map<std::string, std::string> list(const std::string& project) const;

    std::optional<std::string> read(const std::string& project, const std::string& name) const;

    /// The file as quadc provides it, whatever has been saved since.
    std::optional<std::string> original(const std::string& project, const std::string& name) const;

    /// Saves the file only if it still has the version that the editor started from, and says whether it did.
    bool save(const std::string& project, const std::string& name, std::string_view bytes, const std::string& version);

    /// Copies the project's listed files, whatever their size, to a folder that does not exist yet.
    void copy(const std::string& project, const std::filesystem::path& destination) const;

    /// Gives a temporary folder the files that stand beside a file, except those that it has already.
    void add_neighbours(const std::string& project, const std::string& name, const std::filesystem::path& to) const;

private:
    const Json& files_of(const std::string& project) const;
    std::filesystem::path place_of(const std::string& project, const std::string& name) const;

    Folder folder_;
    Json examples_;
    std::mutex saving_;
};

} // namespace quadc::lab::workbench
