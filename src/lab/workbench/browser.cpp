// The browser is the program that $BROWSER names, or else the desktop's usual one.
#include "lab/workbench/browser.h"

#include "support/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <thread>

extern "C" char** environ;

namespace quadc::lab::workbench {
namespace {

std::optional<std::filesystem::path> find_browser() {
    const char* stated = std::getenv("BROWSER");
    if (std::optional<std::filesystem::path> program = find_program(stated != nullptr ? stated : "")) {
        return program;
    }
#ifdef __APPLE__
    return find_program("open");
#else
    return find_program("xdg-open");
#endif
}

/// In a process group of its own, so that Ctrl+C in the terminal does not reach it.
bool start_detached(std::string program, std::string argument) {
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
    }
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    const std::array<char*, 3> words{program.data(), argument.data(), nullptr};
    pid_t child = 0;
    const bool has_started = posix_spawn(&child, program.c_str(), &streams, &attributes, words.data(), environ) == 0;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    if (has_started) {
        std::thread([child] { waitpid(child, nullptr, 0); }).detach();
    }
    return has_started;
}

} // namespace

bool open_in_browser(const std::string& address, const TemporaryDirectory& folder) {
    const std::filesystem::path page = folder.path() / "workbench.html";
    write_file(page, fmt::format("<!DOCTYPE html>\n<title>quadc</title>\n"
                                 "<meta http-equiv=\"refresh\" content=\"0; url={0}\">\n"
                                 "<a href=\"{0}\">Open the workbench</a>\n",
                                 address));
    const std::optional<std::filesystem::path> browser = find_browser();
    return browser && start_detached(*browser, page);
}

} // namespace quadc::lab::workbench
