// libarchive reads the archive. Only plain files and folders are taken from it, so no link can lead outside.
#include "judge/grading/archive.h"

#include "support/failure.h"
#include "support/input.h"
#include "support/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <array>
#include <clocale>
#include <cstdio>
#include <cstring>
#include <memory>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t most_unpacked_bytes = std::int64_t{1} << 30;
constexpr int most_unpacked_files = 100'000;

/// libarchive converts names to the thread's locale, and in quadc's usual one gives up on any that is not ASCII.
class Utf8Names {
public:
    Utf8Names() : utf8_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(uselocale(utf8_)) {}
    ~Utf8Names() {
        uselocale(before_);
        if (utf8_ != nullptr) {
            freelocale(utf8_);
        }
    }
    Utf8Names(const Utf8Names&) = delete;
    Utf8Names& operator=(const Utf8Names&) = delete;

private:
    locale_t utf8_;
    locale_t before_;
};

[[noreturn]] void refuse_archive(archive* reader) {
    const char* reason = archive_error_string(reader);
    throw InputError(reason != nullptr ? reason : "the archive is damaged");
}

/// Old Windows programs separate folders by backslashes. In a GBK name, that byte may also end a character.
std::string with_slashes(std::string name) {
    const bool is_gbk = !to_utf8(name, "UTF-8");
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (name[at] == '\\') {
            name[at] = '/';
        } else if (is_gbk && static_cast<unsigned char>(name[at]) > 0x80) {
            ++at;
        }
    }
    return name;
}

/// A folder's path ends with a slash.
fs::path inner_path(archive_entry* entry) {
    const char* stored = archive_entry_pathname(entry);
    const std::string name = with_slashes(stored != nullptr ? stored : "");
    if (name == "/") {
        return "./"; // some sites give the archive's own top an entry
    }
    fs::path path = fs::path(name).lexically_normal();
    if (path.empty() || path.is_absolute() || *path.begin() == "..") {
        throw InputError(fmt::format("the name '{}' leads out of the archive", printable(name)));
    }
    return path;
}

void unpack_file(archive* reader, const fs::path& path, std::int64_t& bytes_left) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "wb"), std::fclose);
    if (!file) {
        throw InputError(fmt::format("cannot unpack {}: {}", path.filename().string(), std::strerror(errno)));
    }
    std::array<char, 1 << 16> chunk{};
    while (const la_ssize_t count = archive_read_data(reader, chunk.data(), chunk.size())) {
        if (count < 0) {
            refuse_archive(reader);
        }
        if ((bytes_left -= count) < 0) {
            throw InputError(fmt::format("it unpacks to more than {} MiB", most_unpacked_bytes >> 20));
        }
        if (std::fwrite(chunk.data(), count, 1, file.get()) != 1 || std::fflush(file.get()) != 0) {
            throw UsageError(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
        }
    }
}

void restore_time(archive_entry* entry, const fs::path& path) {
    if (archive_entry_mtime_is_set(entry) != 0) {
        const timespec time{archive_entry_mtime(entry), archive_entry_mtime_nsec(entry)};
        const std::array<timespec, 2> read_and_written{time, time};
        utimensat(AT_FDCWD, path.c_str(), read_and_written.data(), 0);
    }
}

} // namespace

void unpack_archive(const fs::path& file, const fs::path& folder) {
    const Utf8Names names;
    const std::unique_ptr<archive, int (*)(archive*)> owner(archive_read_new(), archive_read_free);
    archive* reader = owner.get();
    archive_read_support_filter_all(reader);
    for (const auto support :
         {archive_read_support_format_zip, archive_read_support_format_tar, archive_read_support_format_7zip,
          archive_read_support_format_rar, archive_read_support_format_rar5}) {
        support(reader);
    }
    if (archive_read_open_filename(reader, file.c_str(), 1 << 16) != ARCHIVE_OK) {
        refuse_archive(reader);
    }
    std::int64_t bytes_left = most_unpacked_bytes;
    archive_entry* entry = nullptr;
    for (int count = 0, state = 0; (state = archive_read_next_header(reader, &entry)) != ARCHIVE_EOF;) {
        if (state < ARCHIVE_WARN) {
            refuse_archive(reader);
        }
        if (++count > most_unpacked_files) {
            throw InputError(fmt::format("it holds more than {} files", most_unpacked_files));
        }
        const fs::path path = folder / inner_path(entry);
        if (archive_entry_filetype(entry) == AE_IFDIR || !path.has_filename()) {
            fs::create_directories(path);
        } else if (archive_entry_filetype(entry) == AE_IFREG) {
            fs::create_directories(path.parent_path());
            unpack_file(reader, path, bytes_left);
            restore_time(entry, path);
            // An archive made on Windows does not say which files are scripts.
            fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
        }
    }
}

} // namespace quadc::judge
