// The one folder in which the workbench reads and writes. No name, and no symbolic link, leads out of it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace quadc::lab::workbench {

constexpr std::size_t most_file_bytes = std::size_t{1} << 20;

/// Names are relative to the folder. Each function throws UsageError for a name that leads outside it.
class Folder {
public:
    /// Throws UsageError if there is no such folder.
    explicit Folder(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }

    /// Whether a path, which need not exist, is in the folder once its links have been followed.
    bool holds(const std::filesystem::path& path) const;
    std::filesystem::path resolve(const std::filesystem::path& name) const;

    /// Nothing if there is no such file. Throws UsageError if it is not a regular file, or is too large.
    std::optional<std::string> read(const std::filesystem::path& name) const;

    /// Replaces the file in one step, and makes the folders above it.
    void write(const std::filesystem::path& name, std::string_view bytes) const;

    /// The files in a subfolder and a few levels below it, without hidden ones and the folder `skipped`. Each has a
    /// stamp, which changes when the file does.
    std::map<std::string, std::string> list(const std::filesystem::path& name, std::string_view skipped) const;

private:
    std::filesystem::path path_;
};

/// The folder for work that has none of its own, $XDG_STATE_HOME/quadc/workbench. Only its owner can enter it.
std::filesystem::path scratch_folder();

} // namespace quadc::lab::workbench
