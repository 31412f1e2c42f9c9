// The main thread does nothing but wait for a signal, so cleaning up is ordinary code and not a signal handler.
// The list of things to undo is global, since a signal belongs to the whole process.
#include "support/interrupt.h"

#include "support/failure.h"
#include "support/threads.h"

#include <unistd.h>

#include <csignal>
#include <mutex>
#include <set>

namespace quadc {
namespace {

struct CleanUpList {
    std::mutex mutex;
    std::set<std::filesystem::path> paths;
    std::set<int> processes;
};

CleanUpList& clean_up_list() {
    static CleanUpList instance;
    return instance;
}

constexpr int work_done_signal = SIGUSR1;

bool is_ignored(int signal_number) {
    struct sigaction action {};
    sigaction(signal_number, nullptr, &action);
    return action.sa_handler == SIG_IGN;
}

[[noreturn]] void clean_up_and_die(int signal_number, const sigset_t& blocked) {
    CleanUpList& all = clean_up_list();
    all.mutex.lock(); // never released, so that the worker can start nothing new
    for (const int process : all.processes) {
        kill(process, SIGKILL);
    }
    for (const std::filesystem::path& path : all.paths) {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
    std::signal(signal_number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &blocked, nullptr);
    std::raise(signal_number);
    _exit(exit_status::internal_fault);
}

} // namespace

int run_interruptibly(const std::function<int()>& work) {
    sigset_t awaited;
    sigemptyset(&awaited);
    for (const int signal_number : {SIGINT, SIGTERM, work_done_signal}) {
        sigaddset(&awaited, signal_number);
    }
    if (!is_ignored(SIGHUP)) { // as it is under nohup
        sigaddset(&awaited, SIGHUP);
    }
    pthread_sigmask(SIG_BLOCK, &awaited, nullptr);
    // A closed pipe or a file-size limit then fails the write, which unwinds and cleans up like any other error.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);

    int result = 0;
    const std::function<void()> task = [&, waiting_thread = pthread_self()] {
        result = work();
        pthread_kill(waiting_thread, work_done_signal);
    };
    const std::optional<pthread_t> worker = start_thread(task);
    if (!worker) {
        throw UsageError("there is not enough memory for quadc's stack");
    }

    int signal_number = 0;
    sigwait(&awaited, &signal_number);
    if (signal_number != work_done_signal) {
        clean_up_and_die(signal_number, awaited);
    }
    pthread_join(*worker, nullptr);
    return result;
}

void remove_on_interrupt(const std::filesystem::path& path) {
    const std::lock_guard lock(clean_up_list().mutex);
    clean_up_list().paths.insert(path);
}

void remove_now(const std::filesystem::path& path) {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
    const std::lock_guard lock(clean_up_list().mutex);
    clean_up_list().paths.erase(path);
}

int kill_on_interrupt(const std::function<int()>& start) {
    const std::lock_guard lock(clean_up_list().mutex);
    const int process = start();
    clean_up_list().processes.insert(process);
    return process;
}

void forget_process(int process) {
    const std::lock_guard lock(clean_up_list().mutex);
    clean_up_list().processes.erase(process);
}

} // namespace quadc
