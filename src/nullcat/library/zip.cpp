// libzip reads, because it finds an entry without unpacking those before it. libarchive writes.
#include "nullcat/library/zip.h"

#include "support/failure.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <zip.h>

#include <array>

namespace quadc::nullcat {
namespace {

la_ssize_t append_to_string(archive* /*writer*/, void* text, const void* bytes, std::size_t count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
    return static_cast<la_ssize_t>(count);
}

} // namespace

ZipReader::ZipReader(const std::filesystem::path& path) : path_(path) {
    constexpr std::string_view jmod_header{"JM\1\0", 4}; // the archive follows it
    const std::string start = read_file(path, jmod_header.size());
    if (start.empty()) {
        fail("it is empty");
    }
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* source = zip_source_file_create(path.c_str(), start == jmod_header ? start.size() : 0, -1, &error);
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
