// Jars and jmods, which are zip files. libarchive packs and unpacks their entries, but it can only step through an
// archive from the start, so an entry is found by way of the archive's central directory.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace quadc::nullcat {

/// Throws UsageError if the file cannot be read, and InputError if it is damaged.
class ZipReader {
public:
    explicit ZipReader(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }
    std::vector<std::string_view> names() const;
    std::optional<std::string> read(std::string_view name) const;

private:
    void read_directory();
    [[noreturn]] void fail(std::string_view reason) const;

    std::filesystem::path path_;
    std::shared_ptr<void> mapping_;
    std::string_view bytes_;
    std::unordered_map<std::string_view, std::size_t> offsets_;
};

struct ZipEntry {
    std::string name;
    std::string contents;
};

/// The same entries give the same bytes: no time or owner is recorded.
std::string zipped(std::span<const ZipEntry> entries);

} // namespace quadc::nullcat
