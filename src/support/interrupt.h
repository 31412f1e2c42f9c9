// What must be undone if quadc is interrupted: temporary files, and child processes.
#pragma once

#include <filesystem>
#include <functional>

namespace quadc {

/// Runs `work` on a thread with a stack of limits::stack_bytes, and returns its result. If SIGINT, SIGTERM or SIGHUP
/// comes first, cleans up and ends the process by that signal. `work` must not throw.
int run_interruptibly(const std::function<int()>& work);

void remove_on_interrupt(const std::filesystem::path& path);

/// Removes a file or folder, and forgets it.
void remove_now(const std::filesystem::path& path);

/// Calls `start`, which returns a process id (negated for a process group), and kills that on an interrupt.
int kill_on_interrupt(const std::function<int()>& start);
void forget_process(int process);

} // namespace quadc
