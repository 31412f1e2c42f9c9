// Threads whose stacks are deep enough to compile on.
#pragma once

#include <pthread.h>

#include <functional>
#include <optional>

namespace quadc {

/// `work` must not throw, and must live until the thread is joined. Gives nothing if there is no room for the stack.
std::optional<pthread_t> start_thread(const std::function<void()>& work);

/// Calls `job` with each number below `count`, on at most `threads` threads. After a job throws no more are started,
/// and the exception is thrown again here.
void in_parallel(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& job);

} // namespace quadc
