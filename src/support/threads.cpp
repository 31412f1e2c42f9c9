// POSIX threads, since std::thread cannot be given a stack's size.
#include "support/threads.h"

#include "support/limits.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <vector>

namespace quadc {

std::optional<pthread_t> start_thread(const std::function<void()>& work) {
    const auto call = [](void* function) -> void* {
        (*static_cast<const std::function<void()>*>(function))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, limits::stack_bytes);
    pthread_t thread{};
    const int failed = pthread_create(&thread, &attributes, call, const_cast<std::function<void()>*>(&work));
    pthread_attr_destroy(&attributes);
    return failed == 0 ? std::optional(thread) : std::nullopt;
}

void in_parallel(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& job) {
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> has_failed = false;
    std::exception_ptr failure;
    const std::function<void()> work = [&] {
        try {
            for (std::size_t number = next++; number < count && !has_failed; number = next++) {
                job(number);
            }
        } catch (...) {
            if (!has_failed.exchange(true)) {
                failure = std::current_exception();
            }
        }
    };
    std::vector<pthread_t> others;
    while (others.size() + 1 < std::min(threads, count)) {
        const std::optional<pthread_t> thread = start_thread(work);
        if (!thread) {
            break; // those that did start will do all the work
        }
        others.push_back(*thread);
    }
    work();
    for (const pthread_t thread : others) {
        pthread_join(thread, nullptr);
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace quadc
