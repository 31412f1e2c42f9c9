// Finds, unpacks and packs the entries of zip files.
#include "nullcat/library/zip.h"

#include "nullcat/library/bytes.h"
#include "support/limits.h"
#include "support/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace quadc::nullcat {
namespace {

using Archive = std::unique_ptr<archive, decltype(&archive_free)>;

// The records of a zip file (PKWARE's APPNOTE, section 4.3).
constexpr std::string_view directory_entry_mark = "PK\1\2";
constexpr std::string_view directory_end_mark = "PK\5\6";
constexpr std::string_view zip64_end_mark = "PK\6\6";
constexpr std::size_t zip64_end_size = 76; ///< with its locator

la_ssize_t append_to_string(archive* /*writer*/, void* text, const void* bytes, std::size_t count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
    return static_cast<la_ssize_t>(count);
}

std::string reason_of(const Archive& failed) {
    const char* reason = archive_error_string(failed.get());
    return reason != nullptr ? printable(reason) : "an entry cannot be unpacked";
}

} // namespace

ZipReader::ZipReader(const std::filesystem::path& path) : path_(path) {
    std::error_code error;
    const std::size_t size = std::filesystem::file_size(path, error);
    if (size == 0) {
        fail("it is empty");
    }
    const int file = error ? -1 : open(path.c_str(), O_RDONLY | O_CLOEXEC);
    void* start = file < 0 ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    const std::string reason = error ? error.message() : std::strerror(errno);
    if (file >= 0) {
        close(file);
    }
    if (start == MAP_FAILED) {
        throw UsageError(fmt::format("cannot read '{}': {}", path.string(), reason));
    }
    mapping_ = {start, [size](void* address) { munmap(address, size); }};
    bytes_ = {static_cast<const char*>(start), size};
    try {
        read_directory();
    } catch (const InputError& damage) {
        fail(damage.what());
    }
}

void ZipReader::fail(std::string_view reason) const {
    throw InputError(fmt::format("'{}' is damaged or is not a jar: {}", path_.string(), reason));
}

void ZipReader::read_directory() {
    std::size_t end = bytes_.rfind(directory_end_mark);
    if (end == std::string_view::npos) {
        throw InputError("it has no zip directory");
    }
    ByteReader summary(bytes_.substr(end));
    summary.take(12); // the mark, disk numbers and counts
    const std::size_t size = summary.little_endian(4);
    const std::size_t stated_offset = summary.little_endian(4);
    if (end >= zip64_end_size && bytes_.substr(end - zip64_end_size).starts_with(zip64_end_mark)) {
        end -= zip64_end_size;
    }
    if (size + stated_offset > end) {
        throw InputError("its zip directory is out of place");
    }
    // Offsets do not count what stands before the archive, such as the four bytes that begin a jmod.
    const std::size_t prefix = end - size - stated_offset;

    ByteReader directory(bytes_.substr(end - size, size));
    while (!directory.at_end()) {
        const bool is_entry = directory.take(28).starts_with(directory_entry_mark); // with sizes, dates and the like
        const std::size_t name_size = directory.little_endian(2);
        const std::size_t extra_size = directory.little_endian(2);
        const std::size_t comment_size = directory.little_endian(2);
        directory.take(8); // the disk number and file attributes
        const std::size_t offset = prefix + directory.little_endian(4);
        if (!is_entry || offset >= end) {
            throw InputError("its zip directory has a bad entry");
        }
        offsets_.emplace(directory.take(name_size), offset);
        directory.take(extra_size + comment_size);
    }
}

std::vector<std::string_view> ZipReader::names() const {
    std::vector<std::string_view> all;
    all.reserve(offsets_.size());
    for (const auto& [name, offset] : offsets_) {
        all.push_back(name);
    }
    return all;
}

std::optional<std::string> ZipReader::read(std::string_view name) const {
    const auto found = offsets_.find(name);
    if (found == offsets_.end()) {
        return std::nullopt;
    }
    const std::string_view rest = bytes_.substr(found->second);
    const Archive reader(archive_read_new(), archive_free);
    archive_read_support_format_zip_streamable(reader.get());
    archive_entry* header = nullptr;
    // A warning here says only that the name has no spelling in the current locale.
    if (archive_read_open_memory(reader.get(), rest.data(), rest.size()) != ARCHIVE_OK ||
        archive_read_next_header(reader.get(), &header) < ARCHIVE_WARN || header == nullptr) {
        fail(reason_of(reader));
    }
    std::string contents;
    std::array<char, 16384> buffer{};
    while (const la_ssize_t count = archive_read_data(reader.get(), buffer.data(), buffer.size())) {
        if (count < 0) {
            fail(reason_of(reader));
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
    const Archive writer(archive_write_new(), archive_free);
    const auto check = [&](la_ssize_t status) {
        if (status < ARCHIVE_WARN) {
            throw InternalError("cannot pack a jar: " + reason_of(writer));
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
