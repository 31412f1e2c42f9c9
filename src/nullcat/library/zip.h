// Reads and writes jars, which are zip files.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace quadc::nullcat {

/// Throws UsageError if the file cannot be read, and InputError if it is damaged.
class ZipReader {
public:
    explicit ZipReader(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }
    std::vector<std::string_view> names() const;
    std::optional<std::string> read(std::string_view name) const;

private:
    [[noreturn]] void fail(std::string_view reason) const;

    std::filesystem::path path_;
    std::shared_ptr<::zip> archive_;
};

struct ZipEntry {
    std::string name;
    std::string contents;
};

/// The same entries give the same bytes: no time or owner is recorded.
std::string zipped(std::span<const ZipEntry> entries);

} // namespace quadc::nullcat
