// POSIX threads, since std::thread cannot be given a stack's size.
#include "judge/parallel.h"

#include "support/limits.h"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <vector>

namespace quadc::judge {
namespace {

struct JobQueue {
    std::size_t count;
    const std::function<void(std::size_t)>& job;
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> has_failed = false;
    std::exception_ptr failure{};
};

void* work_through(void* argument) {
    auto& queue = *static_cast<JobQueue*>(argument);
    try {
        for (std::size_t number = queue.next++; number < queue.count && !queue.has_failed; number = queue.next++) {
            queue.job(number);
        }
    } catch (...) {
        if (!queue.has_failed.exchange(true)) {
            queue.failure = std::current_exception();
        }
    }
    return nullptr;
}

} // namespace

void in_parallel(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& job) {
    JobQueue queue{count, job};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, limits::stack_bytes);
    std::vector<pthread_t> helpers;
    for (pthread_t helper{}; helpers.size() + 1 < std::min(threads, count);) {
        if (pthread_create(&helper, &attributes, work_through, &queue) != 0) {
            break; // those that did start will do all the work
        }
        helpers.push_back(helper);
    }
    pthread_attr_destroy(&attributes);

    work_through(&queue);
    for (const pthread_t helper : helpers) {
        pthread_join(helper, nullptr);
    }
    if (queue.failure) {
        std::rethrow_exception(queue.failure);
    }
}

} // namespace quadc::judge
