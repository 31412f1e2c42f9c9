// Shares numbered jobs among threads.
#pragma once

#include <cstddef>
#include <functional>

namespace quadc::judge {

/// Calls `job` with each number below `count`, on at most `threads` threads whose stacks are deep enough to compile
/// on. After a job throws no more are started, and the exception is thrown again here.
void in_parallel(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& job);

} // namespace quadc::judge
