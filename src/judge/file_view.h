// Records which parts of the file system a command in the sandbox may read or write.
#pragma once

#include "support/process.h"

#include <cstdint>
#include <filesystem>
#include <map>

namespace quadc::judge {

/// The absolute path with all links resolved, or an empty path if there is no such file.
std::filesystem::path real_path_of(const std::filesystem::path& path);

/// A file or folder that has no access setting of its own inherits that of the folder above it.
class FileView {
public:
    enum class Access : std::uint8_t { Hidden, Readable, Writable };

    /// Shows a file or a folder, and the links that lead to it. A path that has been hidden stays so.
    void show(const std::filesystem::path& path, Access access = Access::Readable);
    void hide(const std::filesystem::path& path);

    /// Hides a folder unless it has been shown by name.
    void hide_unless_shown(const std::filesystem::path& folder);

    Access access_to(const std::filesystem::path& real_path) const;

    /// The options that make bubblewrap build this view.
    CommandLine mounts() const;

private:
    std::map<std::filesystem::path, Access> places_; ///< by real path, so a folder comes before its contents
    std::map<std::filesystem::path, std::filesystem::path> links_;
};

} // namespace quadc::judge
