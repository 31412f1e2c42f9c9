// Child processes on POSIX. A captured child's streams are files, so it can never block on a pipe that nobody reads.
#include "support/process.h"

#include "support/failure.h"
#include "support/files.h"
#include "support/input.h"
#include "support/interrupt.h"
#include "support/supervisor.h"
#include "support/text.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <mutex>
#include <shared_mutex>

namespace quadc {
namespace {

std::shared_mutex& fork_mutex() {
    static std::shared_mutex mutex;
    return mutex;
}

template <typename Resource>
void set_limit(Resource resource, std::uint64_t amount) {
    const rlimit limit{amount, amount};
    setrlimit(resource, &limit);
}

/// Forks, calls `prepare` in the child and executes the command. Returns what `kill` takes to end it: the child, or
/// the group that `prepare` makes.
int start_child(const CommandLine& command, bool in_own_group, const std::function<void()>& prepare) {
    const bool is_path = command.front().find('/') != std::string::npos;
    const std::optional<std::filesystem::path> program = is_path ? command.front() : find_program(command.front());
    if (!program) {
        throw UsageError(fmt::format("cannot find the program '{}'", command.front()));
    }
    std::vector<char*> words;
    for (const std::string& word : command) {
        words.push_back(const_cast<char*>(word.c_str()));
    }
    words.push_back(nullptr);

    std::fflush(nullptr);
    const std::lock_guard lock(fork_mutex());
    return kill_on_interrupt([&] {
        const pid_t child = fork();
        if (child < 0) {
            throw UsageError(fmt::format("cannot start {}: {}", command.front(), std::strerror(errno)));
        }
        if (child == 0) {
            set_limit(RLIMIT_CORE, 0);
            prepare();
            sigset_t none;
            sigemptyset(&none);
            sigprocmask(SIG_SETMASK, &none, nullptr);
            std::signal(SIGPIPE, SIG_DFL);
            std::signal(SIGXFSZ, SIG_DFL);
            execv(program->c_str(), words.data());
            _exit(127); // as a shell says that a command could not be run
        }
        return in_own_group ? -child : child;
    });
}

ProcessResult result_of(int wait_status) {
    if (WIFSIGNALED(wait_status)) {
        return {Ending::Signalled, 128 + WTERMSIG(wait_status)};
    }
    return {Ending::Exited, WEXITSTATUS(wait_status)};
}

ProcessResult wait_for(pid_t child) {
    int wait_status = 0;
    while (waitpid(child, &wait_status, 0) < 0 && errno == EINTR) {
    }
    return result_of(wait_status);
}

void redirect(int stream, const std::filesystem::path& file, int mode) {
    const int opened = open(file.c_str(), mode | O_CLOEXEC, 0600);
    if (opened < 0 || dup2(opened, stream) < 0) {
        _exit(127);
    }
}

/// Converts standard input and writes it to a pipe, until the input ends or the reader has gone.
void relay_input(std::FILE* to_child) {
    std::array<pollfd, 2> watched{{{STDIN_FILENO, POLLIN, 0}, {fileno(to_child), 0, 0}}};
    for (bool is_first = true; poll(watched.data(), watched.size(), -1) > 0 && watched[1].revents == 0;
         is_first = false) {
        const std::string piece = read_input_piece(is_first);
        if (piece.empty() || std::fwrite(piece.data(), piece.size(), 1, to_child) != 1 || std::fflush(to_child) != 0) {
            return;
        }
    }
}

int start_with_converted_input(const CommandLine& command) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        throw UsageError(fmt::format("cannot start {}: {}", command.front(), std::strerror(errno)));
    }
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> to_child(fdopen(ends[1], "wb"), std::fclose);
    const int child = start_child(command, false, [&] {
        dup2(ends[0], STDIN_FILENO);
        close(ends[0]);
        close(ends[1]);
    });
    close(ends[0]);
    try {
        relay_input(to_child.get());
    } catch (...) {
        kill(child, SIGKILL); // before it takes the closed pipe for the end of its input
        wait_for(child);
        forget_process(child);
        throw;
    }
    return child;
}

} // namespace

bool ProcessResult::ran_out_of_processor_time() const {
    return ending == Ending::TimedOut && status == 128 + SIGXCPU;
}

void without_starting_processes(const std::function<void()>& write) {
    const std::shared_lock lock(fork_mutex());
    write();
}

std::optional<std::filesystem::path> find_program(std::string_view program) {
    const char* folders = std::getenv("PATH");
    for (const std::string_view folder : split(folders != nullptr ? folders : "", ':')) {
        const std::filesystem::path candidate = std::filesystem::path(folder) / program;
        if (access(candidate.c_str(), X_OK) == 0 && !std::filesystem::is_directory(candidate)) {
            return std::filesystem::absolute(candidate);
        }
    }
    return std::nullopt;
}

std::string require(const Tool& tool) {
    if (const std::optional<std::filesystem::path> path = find_program(tool.program)) {
        return *path;
    }
    throw UsageError(fmt::format("{} is not installed; it comes with the package {}", tool.program, tool.package));
}

ProcessResult run_captured(const CommandLine& command, const ProcessOptions& options) {
    const TemporaryDirectory streams;
    const std::filesystem::path input = streams.path() / "input";
    const std::filesystem::path output = streams.path() / "output";
    const std::filesystem::path errors = streams.path() / "errors";
    write_file(input, options.input);
    write_file(output, "");
    write_file(errors, "");

    const pid_t parent = getpid();
    const int group = start_child(command, true, [&] {
        continue_under_supervisor(parent, options.seconds, options.processor_seconds);
        redirect(STDIN_FILENO, input, O_RDONLY);
        redirect(STDOUT_FILENO, output, O_WRONLY | O_APPEND);
        redirect(STDERR_FILENO, errors, O_WRONLY | O_APPEND);
        if (options.memory_bytes > 0) {
            set_limit(RLIMIT_DATA, options.memory_bytes);
        }
        if (options.output_bytes > 0) {
            set_limit(RLIMIT_FSIZE, options.output_bytes + 1);
        }
        if (!options.directory.empty() && chdir(options.directory.c_str()) != 0) {
            _exit(127);
        }
    });
    options.on_process(-group);
    ProcessResult result = wait_for(-group);
    options.on_process(0);
    forget_process(group);
    if (result.ending == Ending::Signalled && (result.status == 128 + SIGALRM || result.status == 128 + SIGXCPU)) {
        result.ending = Ending::TimedOut;
    }

    for (const std::filesystem::path& stream : {output, errors}) { // the command may have changed their permissions
        std::error_code ignored;
        std::filesystem::permissions(stream, std::filesystem::perms::owner_read, ignored);
    }
    result.output = read_file(output);
    result.errors = read_file(errors);
    const bool flooded = options.output_bytes > 0 && result.output.size() + result.errors.size() > options.output_bytes;
    if (flooded || (result.ending == Ending::Signalled && result.status == 128 + SIGXFSZ)) {
        result.ending = Ending::TooMuchOutput;
    }
    return result;
}

ProcessResult run_attached(const CommandLine& command) {
    const int child =
        is_standard_input_plain() ? start_child(command, false, [] {}) : start_with_converted_input(command);
    ProcessResult result = wait_for(child);
    forget_process(child);
    return result;
}

} // namespace quadc
