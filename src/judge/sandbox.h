// Confines other people's commands with bubblewrap. A confined command sees the system, the programs on PATH, quadc
// and its own folder. It has no network, no privileges, and only a few of the user's environment variables.
#pragma once

#include "judge/file_view.h"
#include "support/process.h"

#include <filesystem>
#include <span>

namespace quadc::judge {

class Sandbox {
public:
    /// The `secrets` are hidden even where they lie inside the system's folders. The `exposed` paths can be read.
    Sandbox(std::span<const std::filesystem::path> secrets, std::span<const std::filesystem::path> exposed);

    /// Why no sandbox can start on this computer, or nothing if one can.
    std::optional<std::string> reason_unavailable() const;

    /// The command as it is run inside. It starts in `folder`, may write only there, and may also read `readable`.
    CommandLine around(const CommandLine& command, const std::filesystem::path& folder,
                       std::span<const std::filesystem::path> readable) const;

private:
    FileView view_;
};

} // namespace quadc::judge
