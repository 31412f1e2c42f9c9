// libarchive reads the archive. Only plain files and folders are taken from it, so no link can lead outside.
#include "judge/grading/unpack.h"

#include "judge/copy.h"
#include "judge/grading/submissions.h"
#include "judge/shell.h"
#include "support/failure.h"
#include "support/input.h"
#include "support/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <clocale>
#include <cstdio>
#include <cstring>
#include <map>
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

void copy_submission(const fs::path& from, const fs::path& to) {
    copy_tree(fs::canonical(from), to, Links::Kept);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(to)) {
        if (!entry.is_symlink()) { // a folder that came through Windows does not say which files are scripts either
            fs::permissions(entry, fs::perms::owner_exec, fs::perm_options::add);
        }
    }
}

bool has_suffix_among(const fs::path& file, std::string_view suffixes) {
    return file.has_extension() && is_listed(suffixes, lower_case(file.extension().string()));
}

/// The one thing in a folder, apart from litter and a report, unless the teacher's commands name it as they might src.
std::optional<fs::path> lone_entry(const fs::path& folder, std::string_view commands) {
    std::vector<fs::path> entries;
    for (const fs::path& entry : fs::directory_iterator(folder)) {
        const bool is_report =
            has_suffix_among(entry, ".pdf .doc .docx") && !mentions(commands, entry.filename().string());
        if (!is_system_litter(entry) && !is_report) {
            entries.push_back(entry);
        }
    }
    const bool is_lone = entries.size() == 1 && !fs::is_symlink(entries.front()) &&
                         !mentions(commands, entries.front().filename().string());
    return is_lone ? std::optional(entries.front()) : std::nullopt;
}

/// Looks through the folders and archives that wrap a project. An inner archive is unpacked in `scratch`.
fs::path project_root(fs::path folder, const fs::path& scratch, std::string_view commands) {
    constexpr int most_inner_archives = 2;
    int archives = 0;
    while (const std::optional<fs::path> entry = lone_entry(folder, commands)) {
        if (fs::is_directory(*entry)) {
            folder = *entry;
        } else if (has_suffix_among(*entry, ".zip .tar .gz .tgz .bz2 .xz .7z .rar") && archives < most_inner_archives) {
            folder = scratch / std::to_string(++archives);
            fs::create_directory(folder);
            unpack_archive(*entry, folder);
        } else {
            break;
        }
    }
    return folder;
}

/// macOS stores the attributes of `main.c` as `._main.c`, which a build that searches for sources would compile.
void remove_macos_attributes(const fs::path& project) {
    std::vector<fs::path> found;
    for (const fs::path& entry : fs::recursive_directory_iterator(project)) {
        if (entry.filename() == "__MACOSX" || entry.filename().string().starts_with("._")) {
            found.push_back(entry);
        }
    }
    for (const fs::path& entry : found) {
        fs::remove_all(entry);
    }
}

/// A student's clock may be ahead, and a build tool would then never find its work up to date. The order is kept.
void bring_times_back(const fs::path& project) {
    const auto now = fs::file_time_type::clock::now();
    std::map<fs::file_time_type, std::vector<fs::path>, std::greater<>> in_future;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(project)) {
        if (fs::is_regular_file(entry.symlink_status()) && entry.last_write_time() > now) {
            in_future[entry.last_write_time()].push_back(entry);
        }
    }
    auto time = now;
    for (const auto& [stated, files] : in_future) {
        time -= std::chrono::milliseconds(10);
        for (const fs::path& file : files) {
            fs::last_write_time(file, time);
        }
    }
}

} // namespace

fs::path unpack(const fs::path& submission, const fs::path& folder, std::string_view commands) {
    try {
        const fs::path outermost = folder / "0";
        fs::create_directory(outermost);
        fs::is_directory(submission) ? copy_submission(submission, outermost) : unpack_archive(submission, outermost);
        // Many build tools fail in a folder whose name has a space or is not UTF-8.
        fs::path project = folder / "project";
        fs::rename(project_root(outermost, folder, commands), project);
        remove_macos_attributes(project);
        bring_times_back(project);
        return project;
    } catch (const fs::filesystem_error& error) {
        if (error.code() == std::errc::no_space_on_device) {
            throw; // no fault of the student's
        }
        throw InputError(fmt::format("{}: {}", error.path1().filename().string(), error.code().message()));
    }
}

} // namespace quadc::judge
