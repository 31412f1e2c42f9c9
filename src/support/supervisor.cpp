// This code runs in the fork of a process with threads, so it may not allocate memory or take a lock.
#include "support/supervisor.h"

#include "support/descendants.h"

#include <fcntl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <csignal>

namespace quadc {
namespace {

void become_subreaper() {
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1); // orphans come to the supervisor, and not to init
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    closefrom(STDERR_FILENO + 1); // a program cannot be run while any process has it open for writing
#endif
}

/// Kills and reaps the supervisor's present children, whose own children then become the supervisor's. False if it has
/// none.
bool kill_orphans() {
    std::array<char, 4096> list{};
    const int file = open("/proc/thread-self/children", O_RDONLY);
    const ssize_t length = read(file, list.data(), list.size());
    close(file);
    const char* end = list.data() + std::max<ssize_t>(length, 0);
    bool has_ended_any = false;
    for (const char* next = list.data(); next < end; ++next) {
        pid_t orphan = 0;
        next = std::from_chars(next, end, orphan).ptr;
        const bool is_whole_number = next < end && orphan > 0; // each is followed by a space
        if (is_whole_number && kill(orphan, SIGKILL) == 0) {
            waitpid(orphan, nullptr, 0);
            has_ended_any = true;
        }
    }
    return has_ended_any;
}

void set_alarm(double seconds) {
    itimerval timer{};
    timer.it_value.tv_sec = static_cast<time_t>(seconds);
    timer.it_value.tv_usec = static_cast<suseconds_t>((seconds - std::floor(seconds)) * 1e6);
    setitimer(ITIMER_REAL, &timer, nullptr);
}

/// Keeps the two limits on time. With one on processor time, it looks at the descendants at short intervals.
class TimeLimits {
public:
    TimeLimits(double seconds, double processor_seconds) : seconds_(seconds), processor_seconds_(processor_seconds) {
        set_alarm(processor_seconds > 0 ? interval : seconds);
    }

    /// Call at each alarm. Gives the signal that stands for the limit that has been reached, or 0.
    int reached_limit() {
        if (processor_seconds_ == 0) {
            return SIGALRM;
        }
        const Activity activity = descendants_activity();
        idle_seconds_ += activity.is_runnable ? 0 : interval;
        set_alarm(interval);
        if (activity.processor_seconds > processor_seconds_) {
            return SIGXCPU;
        }
        return seconds_ > 0 && idle_seconds_ >= seconds_ ? SIGALRM : 0;
    }

private:
    static constexpr double interval = 0.1;

    double seconds_;
    double processor_seconds_;
    double idle_seconds_ = 0;
};

struct Termination {
    int signal_number = 0;
    int status = 0;
};

Termination wait_for_termination(pid_t child, const sigset_t& awaited, TimeLimits time_limits) {
    while (true) {
        int signal_number = 0;
        sigwait(&awaited, &signal_number);
        signal_number = signal_number == SIGALRM ? time_limits.reached_limit() : signal_number;
        if (signal_number != SIGCHLD && signal_number != 0) {
            kill(child, SIGKILL);
            return {signal_number};
        }
        int status = 0;
        for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == child) {
                return WIFSIGNALED(status) ? Termination{WTERMSIG(status)} : Termination{0, WEXITSTATUS(status)};
            }
        }
    }
}

[[noreturn]] void terminate_in_same_way(Termination termination) {
    if (termination.signal_number != 0) {
        sigset_t fatal;
        sigemptyset(&fatal);
        sigaddset(&fatal, termination.signal_number);
        std::signal(termination.signal_number, SIG_DFL);
        sigprocmask(SIG_UNBLOCK, &fatal, nullptr);
        kill(getpid(), termination.signal_number);
    }
    _exit(termination.status);
}

} // namespace

void continue_under_supervisor(int parent, double seconds, double processor_seconds) {
    constexpr int cannot_run = 127;
    sigset_t awaited;
    sigemptyset(&awaited);
    for (const int signal_number : {SIGCHLD, SIGALRM, SIGTERM, SIGINT, SIGHUP, SIGQUIT}) {
        sigaddset(&awaited, signal_number);
    }
    sigprocmask(SIG_BLOCK, &awaited, nullptr);
    std::signal(SIGCHLD, [](int) {}); // some systems discard a signal that has no handler, even while it is blocked
    become_subreaper();
    if (getppid() != parent) {
        _exit(cannot_run);
    }

    // The supervisor creates the group and then leaves it, so that it survives the killing of the group.
    const pid_t parents_group = getpgrp();
    setpgid(0, 0);
    const pid_t child = fork();
    if (child == 0) {
        return;
    }
    if (child < 0) {
        _exit(cannot_run);
    }
    const bool has_left_group = setpgid(0, parents_group) == 0;

    const Termination termination = wait_for_termination(child, awaited, TimeLimits(seconds, processor_seconds));
    if (has_left_group) {
        kill(-getpid(), SIGKILL);
    }
    while (kill_orphans()) {
    }
    terminate_in_same_way(termination);
}

} // namespace quadc
