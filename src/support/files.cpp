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

namespace quadc {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on_file(std::string_view action, const fs::path& path, int reason) {
    throw UsageError(fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(reason)));
}

/// Returns 0, or the system's error number.
int write_all(std::FILE* stream, std::string_view contents) {
    const bool written = std::fwrite(contents.data(), 1, contents.size(), stream) == contents.size();
    return written && std::fflush(stream) == 0 ? 0 : errno;
}

int write_in_place(const fs::path& path, std::string_view contents) {
    std::FILE* stream = std::fopen(path.c_str(), "wb");
    if (stream == nullptr) {
        return errno;
    }
    const int reason = write_all(stream, contents);
    return std::fclose(stream) == 0 || reason != 0 ? reason : errno;
}

int write_and_rename(const fs::path& path, std::string_view contents) {
    const fs::path draft = path.parent_path() / fmt::format(".quadc-{}-{:x}", getpid(), fs::hash_value(path));
    remove_on_interrupt(draft);
    int reason = write_in_place(draft, contents);
    if (reason == 0 && std::rename(draft.c_str(), path.c_str()) != 0) {
        reason = errno;
    }
    remove_now(draft);
    return reason;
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
    std::error_code ignored;
    int reason = 0;
    if (path == "-") {
        reason = write_all(stdout, contents);
    } else if (!fs::exists(path, ignored)) {
        reason = write_and_rename(path, contents);
    } else if (!fs::is_regular_file(path, ignored)) {
        reason = write_in_place(path, contents); // a device or a pipe must not be replaced
    } else if (access(path.c_str(), W_OK) != 0) {
        reason = errno;
    } else {
        reason = write_and_rename(fs::canonical(path), contents); // through a link, not over it
    }
    if (reason != 0) {
        fail_on_file("write", path == "-" ? "standard output" : path, reason);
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
