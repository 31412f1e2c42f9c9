// libzip reads, because it finds an entry without unpacking those before it. libarchive writes.
#include "nullcat/library/zip.h"

#include "support/failure.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace quadc::nullcat {
namespace {

la_ssize_t append_to_string(archive* /*writer*/, void* text, const void* bytes, std::size_t count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
    return static_cast<la_ssize_t>(count);
}

/// The size of what stands before the archive, such as a script that starts the jar. libzip must be told, since
/// the archive's offsets do not count it. The records are those of PKWARE's APPNOTE, section 4.3.
std::uint64_t prefix_size(const std::filesystem::path& path) {
    constexpr std::size_t end_record_size = 22;
    constexpr std::size_t zip64_records_size = 76;
    constexpr std::size_t longest_comment = 65535;
    std::error_code has_no_size;
    const std::uint64_t file_size = std::filesystem::file_size(path, has_no_size);
    if (has_no_size) {
        return 0;
    }
    std::string tail(std::min<std::uint64_t>(file_size, zip64_records_size + end_record_size + longest_comment), '\0');
    const std::uint64_t tail_start = file_size - tail.size();
    std::ifstream(path, std::ios::binary)
        .seekg(static_cast<std::streamoff>(tail_start))
        .read(tail.data(), std::ssize(tail));
    const std::size_t end = tail.rfind("PK\5\6");
    if (end == std::string::npos || end + end_record_size > tail.size()) {
        return 0;
    }
    const auto number_at = [&](std::size_t at) {
        std::uint64_t number = 0;
        for (std::size_t index = 4; index-- > 0;) {
            number = number << 8 | static_cast<unsigned char>(tail[at + index]);
        }
        return number;
    };
    const bool is_zip64 = end >= zip64_records_size && tail.compare(end - zip64_records_size, 4, "PK\6\6") == 0;
    const std::uint64_t directory_end = tail_start + end - (is_zip64 ? zip64_records_size : 0);
    const std::uint64_t stated_end = number_at(end + 16) + number_at(end + 12); // the directory's offset and size
    return directory_end - std::min(stated_end, directory_end);
}

} // namespace

ZipReader::ZipReader(const std::filesystem::path& path) : path_(path) {
    if (read_file(path, 1).empty()) {
        fail("it is empty");
    }
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* source = zip_source_file_create(path.c_str(), prefix_size(path), -1, &error);
    zip_t* opened = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr;
    if (opened == nullptr) {
        const std::string reason = zip_error_strerror(&error);
        zip_error_fini(&error);
        zip_source_free(source);
        fail(reason);
    }
    archive_.reset(opened, zip_discard);
}

void ZipReader::fail(std::string_view reason) const {
    throw InputError(fmt::format("'{}' is damaged or is not a jar: {}", path_.string(), printable(reason)));
}

std::vector<std::string_view> ZipReader::names() const {
    std::vector<std::string_view> all;
    while (const char* name = zip_get_name(archive_.get(), all.size(), ZIP_FL_ENC_RAW)) {
        all.emplace_back(name);
    }
    return all;
}

std::optional<std::string> ZipReader::read(std::string_view name) const {
    const zip_int64_t index = zip_name_locate(archive_.get(), std::string(name).c_str(), 0);
    if (index < 0) {
        return std::nullopt;
    }
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive_.get(), index, 0), zip_fclose);
    if (!file) {
        fail(zip_strerror(archive_.get()));
    }
    std::string contents;
    std::array<char, 16384> buffer{};
    while (const zip_int64_t count = zip_fread(file.get(), buffer.data(), buffer.size())) {
        if (count < 0) {
            fail(zip_file_strerror(file.get()));
        }
        contents.append(buffer.data(), static_cast<std::size_t>(count));
        if (contents.size() > limits::source_bytes) {
            fail(fmt::format("'{}' unpacks to more than {} MiB", name, limits::source_bytes >> 20));
        }
    }
    return contents;
}

std::string zipped(std::span<const ZipEntry> entries) {
    std::string bytes;
    const std::unique_ptr<archive, decltype(&archive_free)> writer(archive_write_new(), archive_free);
    const auto check = [&](la_ssize_t status) {
        if (status < ARCHIVE_WARN) {
            throw InternalError(fmt::format("cannot pack a jar: libarchive's error {}", archive_errno(writer.get())));
        }
    };
    check(archive_write_set_format_zip(writer.get()));
    check(archive_write_set_options(writer.get(), "compression-level=1"));
    check(archive_write_set_bytes_per_block(writer.get(), 0));
    check(archive_write_open(writer.get(), &bytes, nullptr, append_to_string, nullptr));
    for (const ZipEntry& entry : entries) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(),
                                                                                   archive_entry_free);
        archive_entry_set_pathname(header.get(), entry.name.c_str());
        archive_entry_set_mode(header.get(), AE_IFREG | 0644);
        archive_entry_set_size(header.get(), static_cast<la_int64_t>(entry.contents.size()));
        check(archive_write_header(writer.get(), header.get()));
        check(archive_write_data(writer.get(), entry.contents.data(), entry.contents.size()));
    }
    check(archive_write_close(writer.get()));
    return bytes;
}

} // namespace quadc::nullcat
