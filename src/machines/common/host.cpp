// Opens, reads and writes files for a simulated program.
#include "machines/common/host.h"

#include "support/files.h"
#include "support/text.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

namespace quadc::machines {
namespace {

int open_flags(OpenMode mode) {
    const int access = !mode.writes ? O_RDONLY : mode.reads ? O_RDWR : O_WRONLY;
    // The path has no links left, unless its last part is a link to nothing, which could lead anywhere.
    return access | (mode.creates ? O_CREAT : 0) | (mode.truncates ? O_TRUNC : 0) | (mode.appends ? O_APPEND : 0) |
           O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
}

} // namespace

std::int64_t Host::open(const std::string& name, OpenMode mode) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path folder = fs::canonical(".", error);
    if (!is_reachable_ || error) {
        return -1;
    }
    // The parent must exist, so that no ".." can cancel a missing folder and leave a link unresolved.
    const fs::path whole = folder / name;
    const fs::path parent = fs::canonical(whole.parent_path(), error);
    const fs::path path = error ? fs::path() : fs::weakly_canonical(parent / whole.filename(), error);
    if (error) {
        return -1;
    }
    if (std::ranges::mismatch(folder, path).in1 != folder.end()) {
        write_error(fmt::format("quadc: warning: the program may not open '{}', which is outside the working folder\n",
                                printable(name)));
        return -1;
    }
    if (fs::exists(path, error) && !fs::is_regular_file(path, error)) {
        return -1;
    }
    constexpr mode_t usual_permissions = 0666;
    const int handle = ::open(path.c_str(), open_flags(mode), usual_permissions);
    if (handle >= 0) {
        handles_.insert(handle);
    }
    return handle;
}

Reply Host::read(std::int64_t handle, std::size_t most) const {
    struct stat status {};
    if (!handles_.contains(handle) || fstat(static_cast<int>(handle), &status) != 0) {
        return {-1};
    }
    Reply reply{0, std::string(std::min<std::size_t>(most, status.st_size), '\0')};
    reply.value = ::read(static_cast<int>(handle), reply.bytes.data(), reply.bytes.size());
    reply.bytes.resize(std::max<std::int64_t>(reply.value, 0));
    return reply;
}

std::int64_t Host::write(std::int64_t handle, std::string_view bytes) const {
    return handles_.contains(handle) ? ::write(static_cast<int>(handle), bytes.data(), bytes.size()) : -1;
}

void Host::close(std::int64_t handle) {
    if (handles_.erase(handle) > 0) {
        ::close(static_cast<int>(handle));
    }
}

void Host::close_all() {
    while (!handles_.empty()) {
        close(*handles_.begin());
    }
}

bool Host::is_interactive() const {
    return is_reachable_ && isatty(STDIN_FILENO) != 0;
}

} // namespace quadc::machines
