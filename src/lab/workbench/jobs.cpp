// A job works on copies of the editors' texts in a temporary folder, so it never depends on what has been saved.
#include "lab/workbench/jobs.h"

#include "lab/workbench/job_commands.h"
#include "support/files.h"
#include "support/process.h"

#include <fmt/format.h>

#include <csignal>
#include <cstring>
#include <utility>

namespace quadc::lab::workbench {
namespace {

constexpr std::uint64_t job_memory_bytes = std::uint64_t{4} << 30;
constexpr std::uint64_t job_output_bytes = std::uint64_t{64} << 20;
constexpr std::size_t most_error_bytes = std::size_t{64} << 10;

/// Empty if the command ended by itself.
std::string why_stopped(const ProcessResult& result, const JobCommand& command) {
    constexpr int signal_base = 128;
    switch (result.ending) {
    case Ending::Exited: return "";
    case Ending::TooMuchOutput:
        return fmt::format("The result is larger than {} MiB, the most that is shown.", job_output_bytes >> 20);
    case Ending::TimedOut:
        return result.ran_out_of_processor_time()
                   ? fmt::format("This was stopped at the limit of {} seconds.", command.processor_seconds)
                   : "This was stopped, because it only waited.";
    default:
        return fmt::format(
            "The process crashed ({}). If you have edited the grammar or the scanner, check its actions.",
            strsignal(result.status - signal_base));
    }
}

std::string job_answer(int status, const std::string& stopped, std::string_view errors, std::string_view output) {
    const Json heading{{"status", status}, {"stopped", stopped}, {"errors", errors.substr(0, most_error_bytes)}};
    return heading.dump(-1, ' ', false, Json::error_handler_t::replace).append("\n").append(output);
}

} // namespace

/// Requests can overtake each other, so the newer job may be the one that is here already.
std::list<Jobs::Running>::iterator Jobs::enter(Running job) {
    const std::lock_guard lock(mutex_);
    for (Running& other : running_) {
        if (other.channel == job.channel) {
            Running& older = other.serial < job.serial ? other : job;
            older.is_replaced = true;
            if (older.process != 0) {
                kill(older.process, SIGTERM);
            }
        }
    }
    return running_.insert(running_.end(), std::move(job));
}

void Jobs::leave(std::list<Running>::iterator job) {
    const std::lock_guard lock(mutex_);
    running_.erase(job);
}

void Jobs::note_process(Running& job, int process) {
    const std::lock_guard lock(mutex_);
    job.process = process;
    if (job.is_replaced && process != 0) {
        kill(process, SIGTERM);
    }
}

std::string Jobs::execute(const Json& job, Running& running) {
    const TemporaryDirectory scratch;
    const std::filesystem::path folder = scratch.path() / "files";
    make_folder(folder);
    const JobCommand command = prepare_job(job, folder);
    if (command.words.empty()) {
        return job_answer(0, "", "", "");
    }
    if (const std::string grammar = job.value(Json::json_pointer("/files/grammar/name"), ""); !grammar.empty()) {
        projects_.add_neighbours(job.value("project", ""), grammar, folder);
    }
    if (!command.hidden_file.empty()) {
        std::filesystem::remove(folder / command.hidden_file);
    }
    // A process that is killed cannot remove its temporary files, so they go where this function removes them.
    CommandLine words{"/usr/bin/env", "TMPDIR=" + scratch.path().string(), executable_path()};
    words.insert(words.end(), command.words.begin(), command.words.end());
    const ProcessResult result =
        run_captured(words, {.input = command.input,
                             .directory = folder,
                             .seconds = sleep_allowed_with(command.processor_seconds),
                             .memory_bytes = job_memory_bytes,
                             .output_bytes = job_output_bytes,
                             .processor_seconds = command.processor_seconds,
                             .on_process = [&](int process) { note_process(running, process); }});
    const std::lock_guard lock(mutex_);
    const std::string stopped = running.is_replaced ? "A newer job replaced this one." : why_stopped(result, command);
    return job_answer(result.status, stopped, result.errors, stopped.empty() ? std::string_view(result.output) : "");
}

std::string Jobs::run(const Json& job) {
    const auto running = enter({job.value("channel", ""), job.value("serial", std::uint64_t{0})});
    try {
        std::string answer = execute(job, *running);
        leave(running);
        return answer;
    } catch (...) {
        leave(running);
        throw;
    }
}

} // namespace quadc::lab::workbench
