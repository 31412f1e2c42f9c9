// libarchive reads the archive. Only plain files and folders are taken from it, so no link can lead outside.
#include "judge/unpack.h"

#include "judge/copy.h"
#include "judge/shell.h"
#include "support/failure.h"
#include "support/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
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

fs::path inner_path(archive_entry* entry) {
    const char* stored = archive_entry_pathname(entry);
    const std::string name = stored != nullptr ? stored : "";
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
        if (archive_entry_filetype(entry) == AE_IFDIR) {
            fs::create_directories(path);
        } else if (archive_entry_filetype(entry) == AE_IFREG) {
            fs::create_directories(path.parent_path());
            unpack_file(reader, path, bytes_left);
            // An archive made on Windows does not say which files are scripts.
            fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
        }
    }
}

void copy_submission(const fs::path& from, const fs::path& to) {
    copy_tree(fs::canonical(from), to, Links::Kept);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(to)) {
        if (!entry.is_symlink()) { // a folder that came through Windows does not say which files are scripts either
            fs::permissions(entry, fs::perms::owner_exec, fs::perm_options::add);
        }
    }
}

/// A lone folder is a wrapper unless the teacher's commands name it, as they might name src.
fs::path project_root(const fs::path& folder, std::string_view commands) {
    std::vector<fs::directory_entry> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        if (!name.starts_with('.') && name != "__MACOSX") {
            entries.push_back(entry);
        }
    }
    const bool is_wrapped = entries.size() == 1 && entries.front().is_directory() && !entries.front().is_symlink() &&
                            !mentions(commands, entries.front().path().filename().string());
    return is_wrapped ? project_root(entries.front(), commands) : folder;
}

} // namespace

fs::path unpack(const fs::path& submission, const fs::path& folder, std::string_view commands) {
    try {
        fs::is_directory(submission) ? copy_submission(submission, folder) : unpack_archive(submission, folder);
        return project_root(folder, commands);
    } catch (const fs::filesystem_error& error) {
        if (error.code() == std::errc::no_space_on_device) {
            throw; // no fault of the student's
        }
        throw InputError(fmt::format("{}: {}", error.path1().filename().string(), error.code().message()));
    }
}

} // namespace quadc::judge
