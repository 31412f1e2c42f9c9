// Runs other programs. A command is a list of words that no shell reads, and no child outlives its call.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quadc {

using CommandLine = std::vector<std::string>;

/// A program that quadc calls, and the Debian package that has it.
struct Tool {
    std::string_view program;
    std::string_view package;
};

std::optional<std::filesystem::path> find_program(std::string_view program);

/// The tool's path. Throws a UsageError that names the package if it is not installed.
std::string require(const Tool& tool);

struct ProcessOptions {
    std::string input{};
    std::filesystem::path directory{}; ///< empty for quadc's own
    double seconds = 0;                ///< of wall time; 0 for no limit
    std::uint64_t memory_bytes = 0;    ///< of writable memory; 0 for no limit
    std::uint64_t output_bytes = 0;    ///< on the two streams together, and in any one file; 0 for no limit

    /// Of the command and all that it starts, together; 0 for no limit. With this limit, `seconds` counts only the time
    /// in which they all sleep, so that a loaded computer changes no result.
    double processor_seconds = 0;

    /// Is given a process id as the command starts, and 0 when it has ended. In between, SIGTERM to that process ends
    /// the command and all that it started.
    std::function<void(int process)> on_process = [](int) {};
};

enum class Ending : std::uint8_t { Exited, Signalled, TimedOut, TooMuchOutput };

struct ProcessResult {
    Ending ending = Ending::Exited;
    int status = 0; ///< the exit status, or 128 plus the signal's number
    std::string output{};
    std::string errors{};

    bool succeeded() const { return ending == Ending::Exited && status == 0; }
    bool ran_out_of_processor_time() const;
};

/// Runs a command in a process group of its own and collects what it prints. Safe to call from several threads.
/// Throws UsageError if the program does not exist.
ProcessResult run_captured(const CommandLine& command, const ProcessOptions& options = {});

/// A generous value of ProcessOptions::seconds to go with a limit on processor time.
constexpr double sleep_allowed_with(double processor_seconds) {
    return 3 * processor_seconds + 5;
}

/// Runs a user's program on quadc's own standard streams. Its input is converted as by `read_input`.
ProcessResult run_attached(const CommandLine& command);

/// Calls `write`, and makes other threads wait to start a process until it returns. A child inherits the open files,
/// and a program cannot be executed while any process has it open for writing.
void without_starting_processes(const std::function<void()>& write);

} // namespace quadc
