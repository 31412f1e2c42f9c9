// Follows the JAR File Specification, section "Multi-release JAR files".
#include "nullcat/library/jar.h"

#include "support/text.h"

namespace quadc::nullcat {
namespace {

constexpr std::string_view versions_folder = "META-INF/versions/";
constexpr int first_versioned_release = 8;

/// Only the manifest's main section counts, which ends at the first empty line.
bool is_multi_release(const ZipReader& archive) {
    const std::string manifest = lower_case(archive.read("META-INF/MANIFEST.MF").value_or(""));
    for (const std::string_view line : split(manifest, '\n')) {
        if (trimmed(line).empty()) {
            break;
        }
        if (trimmed(line) == "multi-release: true") {
            return true;
        }
    }
    return false;
}

} // namespace

Jar::Jar(const std::filesystem::path& path, int java_release) : archive_(path) {
    const bool has_versions = is_multi_release(archive_);
    for (const std::string_view entry : archive_.names()) {
        if (!entry.starts_with(versions_folder)) {
            files_.try_emplace(entry, Version{0, entry});
            continue;
        }
        const std::string_view rest = entry.substr(versions_folder.size());
        const std::size_t slash = rest.find('/');
        const int release = number_in<int>(rest.substr(0, slash)).value_or(0);
        if (has_versions && slash != std::string_view::npos && release >= first_versioned_release &&
            release <= java_release) {
            Version& chosen = files_[rest.substr(slash + 1)];
            chosen = release > chosen.release ? Version{release, entry} : chosen;
        }
    }
}

std::vector<std::string_view> Jar::names() const {
    return keys_of(files_);
}

std::optional<std::string> Jar::read(std::string_view name) const {
    const auto found = files_.find(name);
    return found == files_.end() ? std::nullopt : archive_.read(found->second.entry);
}

} // namespace quadc::nullcat
