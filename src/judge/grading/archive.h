// Unpacks a zip, tar, 7z or rar archive that may be damaged or hostile.
#pragma once

#include <filesystem>

namespace quadc::judge {

/// Writes nothing outside `folder`. Throws InputError if the archive is damaged, is too large, or has a path that leads
/// outside it.
void unpack_archive(const std::filesystem::path& file, const std::filesystem::path& folder);

} // namespace quadc::judge
