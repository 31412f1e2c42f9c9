// Files, through C's streams, which unlike C++'s say why they failed.
#include "support/files.h"

#include "support/failure.h"
#include "support/interrupt.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <random>
#include <utility>

namespace quadc {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on_file(std::string_view action, const fs::path& path, int reason) {
    throw UsageError(fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(reason)));
}

bool write_all(std::FILE* stream, std::string_view contents) {
    return std::fwrite(contents.data(), 1, contents.size(), stream) == contents.size() && std::fflush(stream) == 0;
}

/// /dev/stdout may lead to a regular file, such as a log, to which the shell has been asked to append.
bool is_replaceable(const fs::path& path) {
    const std::string name = path.lexically_normal();
    if (name == "/dev/stdout" || name == "/dev/stderr" || name.starts_with("/dev/fd/") ||
        name.starts_with("/proc/self/fd/")) {
        return false;
    }
    std::error_code ignored;
    return !fs::exists(path, ignored) || fs::is_regular_file(path, ignored);
}

/// Where a chain of symbolic links leads, even if nothing is there yet.
fs::path behind_links(fs::path path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int count = 0; count < most_links && fs::is_symlink(path, ignored); ++count) {
        path = path.parent_path() / fs::read_symlink(path);
    }
    return path;
}

void write_in_place(const fs::path& path, std::string_view contents) {
    if (path == "-") {
        if (!write_all(stdout, contents)) {
            fail_on_file("write", "standard output", errno);
        }
        return;
    }
    std::FILE* stream = std::fopen(path.c_str(), "ab");
    const bool is_written = stream != nullptr && write_all(stream, contents);
    if (stream == nullptr || std::fclose(stream) != 0 || !is_written) {
        fail_on_file("write", path, errno);
    }
}

} // namespace

std::string read_file(const fs::path& path, std::size_t limit) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"),
                                                               std::fclose);
    std::FILE* stream = path == "-" ? stdin : file.get();
    if (stream == nullptr) {
        fail_on_file("read", path, errno);
    }
    std::string contents;
    std::error_code has_no_size; // as a pipe has none
    if (const std::uintmax_t size = fs::file_size(path, has_no_size); file && !has_no_size) {
        contents.reserve(std::min<std::uintmax_t>(size, limit));
    }
    std::array<char, 1 << 16> chunk{};
    while (const std::size_t count =
               std::fread(chunk.data(), 1, std::min(chunk.size(), limit - contents.size()), stream)) {
        contents.append(chunk.data(), count);
    }
    if (std::ferror(stream) != 0) {
        fail_on_file("read", path, errno);
    }
    return contents;
}

void write_file(const fs::path& path, std::string_view contents) {
    OutputFile(path).finish(contents);
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), is_replaced_(path_ != "-" && is_replaceable(path_)) {}

OutputFile::~OutputFile() {
    if (stream_ != nullptr) {
        std::fclose(stream_);
    }
    if (!draft_.empty()) {
        remove_now(draft_);
    }
}

/// Returns false with the reason in errno.
bool OutputFile::open_draft() {
    if (access(path_.c_str(), W_OK) != 0 && errno != ENOENT) {
        return false;
    }
    const fs::path destination = behind_links(path_);
    draft_ = destination.parent_path() / fmt::format(".quadc-{}-{:x}", getpid(), fs::hash_value(destination));
    remove_on_interrupt(draft_);
    stream_ = std::fopen(draft_.c_str(), "wb");
    struct stat older {};
    if (stream_ != nullptr && stat(path_.c_str(), &older) == 0) {
        fchmod(fileno(stream_), older.st_mode & 0777); // a private file stays private
    }
    return stream_ != nullptr;
}

void OutputFile::add(std::string_view piece) {
    if (failure_ != 0) {
        return;
    }
    const bool is_open = stream_ != nullptr || open_draft();
    if (!is_open || !write_all(stream_, piece)) {
        failure_ = errno;
    }
}

void OutputFile::finish(std::string_view last_piece) {
    if (!is_replaced_) {
        write_in_place(path_, last_piece);
        return;
    }
    add(last_piece);
    if (failure_ != 0) {
        fail_on_file("write", path_, failure_);
    }
    if (std::fclose(std::exchange(stream_, nullptr)) != 0 ||
        std::rename(draft_.c_str(), behind_links(path_).c_str()) != 0) {
        fail_on_file("write", path_, errno);
    }
}

void write_error(std::string_view text) {
    write_all(stderr, text);
}

fs::path executable_path() {
#ifdef __APPLE__
    std::array<char, 4096> path{};
    auto size = static_cast<std::uint32_t>(path.size());
    _NSGetExecutablePath(path.data(), &size);
    return fs::canonical(path.data());
#else
    return fs::canonical("/proc/self/exe");
#endif
}

void make_folder(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error) {
        throw UsageError(fmt::format("cannot make the folder '{}': {}", path.string(), error.message()));
    }
}

fs::path resource_path(std::string_view name) {
    // An installation keeps them in share/quadc beside bin; a build folder has the same folder inside it.
    const fs::path folder = executable_path().parent_path();
    const fs::path built = folder / "share/quadc";
    return (fs::exists(built) ? built : folder.parent_path() / "share/quadc") / name;
}

TemporaryDirectory::TemporaryDirectory() {
    std::error_code error;
    std::random_device random;
    path_ = fs::temp_directory_path(error) / fmt::format("quadc-{:08x}{:08x}", random(), random());
    if (error) {
        fail_on_file("create", "a temporary folder", error.value());
    }
    path_ = fs::absolute(path_);
    remove_on_interrupt(path_); // first, since once an interrupt is being handled this does not return
    if (mkdir(path_.c_str(), 0700) != 0) {
        fail_on_file("create", "a temporary folder", errno);
    }
}

TemporaryDirectory::~TemporaryDirectory() {
    remove_now(path_);
}

} // namespace quadc
