// Makes the private copies in which the judge builds submissions and runs cases.
#pragma once

#include <cstdint>
#include <filesystem>

namespace quadc::judge {

enum class Links : std::uint8_t {
    Kept,     ///< for a submission, whose links must not bring in files that a sandbox hides
    Resolved, ///< for the user's own files: a link still leads to the same program, but data is copied
};

/// Copies a file or a folder. The copy can be written even where the original is read-only.
void copy_tree(const std::filesystem::path& from, const std::filesystem::path& to, Links links);

/// Restores the owner's permission to read and remove everything in a folder, since a command may have removed it.
void make_accessible(const std::filesystem::path& folder);

} // namespace quadc::judge
