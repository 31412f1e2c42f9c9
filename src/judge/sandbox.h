// Confines other people's commands with bubblewrap. A confined command sees the system, the programs on PATH, quadc
// and its own folder. It has no network, no privileges, and only a few of the user's environment variables.
#pragma once

#include "support/process.h"

#include <filesystem>
#include <map>
#include <span>

namespace quadc::judge {

/// Which parts of the file system a command sees. The setting of a folder holds for all below it that has none.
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

class Sandbox {
public:
    /// The `secrets` are hidden even where they lie inside the system's folders. The `exposed` paths can be read.
    Sandbox(std::span<const std::filesystem::path> secrets, std::span<const std::filesystem::path> exposed);

    /// Why no sandbox can start on this computer, or nothing if one can.
    std::optional<std::string> obstacle() const;

    /// The command as it is run inside. It starts in `folder` and may write there alone; it may also read `readable`.
    CommandLine around(const CommandLine& command, const std::filesystem::path& folder,
                       std::span<const std::filesystem::path> readable) const;

private:
    FileView view_;
};

} // namespace quadc::judge
