// A limit on the time that a search may take.
#pragma once

#include <chrono>

namespace quadc::lab::grammar {

class Deadline {
public:
    explicit Deadline(double seconds) : seconds_(seconds) {}

    bool has_passed() const { return std::chrono::duration<double>(Clock::now() - start_).count() >= seconds_; }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start_ = Clock::now();
    double seconds_;
};

} // namespace quadc::lab::grammar
