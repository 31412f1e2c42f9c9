// Finds a folder for the user's own files, as the XDG Base Directory Specification describes.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>

namespace quadc::lab {

/// The folder that a variable such as XDG_CACHE_HOME names, or else `in_home` under $HOME. A relative path does not
/// count, so there may be none.
inline std::optional<std::filesystem::path> user_folder(const char* variable, const char* in_home) {
    const auto path_in = [](const char* name) {
        const char* value = std::getenv(name);
        return std::filesystem::path(value != nullptr ? value : "");
    };
    const std::filesystem::path stated = path_in(variable);
    const std::filesystem::path folder = stated.is_absolute() ? stated : path_in("HOME") / in_home;
    return folder.is_absolute() ? std::optional(folder) : std::nullopt;
}

} // namespace quadc::lab
