// Makes a private copy of a submission, which may be a folder or an archive.
#pragma once

#include <filesystem>
#include <string>

namespace quadc::judge {

/// Copies or unpacks into the empty `folder`, and returns where the project begins: below any folders and archives that
/// merely wrap it and that `commands` do not name. Files keep their times of modification, but none lies in the future.
/// Nothing is written outside `folder`. Throws InputError for an archive that is damaged or too large.
std::filesystem::path unpack(const std::filesystem::path& submission, const std::filesystem::path& folder,
                             const std::string& commands);

} // namespace quadc::judge
