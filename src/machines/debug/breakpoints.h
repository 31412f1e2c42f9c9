// Breakpoints and watchpoints, which share one numbering.
#pragma once

#include "machines/debug/subject.h"

#include <vector>

namespace quadc::machines::debug {

/// A value to be watched.
struct Watch {
    std::function<std::optional<std::int64_t>()> read{}; ///< gives nothing while a local variable does not exist
    std::function<std::string(std::int64_t)> show{};
};

class Breakpoints {
public:
    /// Each returns the line that announces it. The instructions must be in order.
    std::string add_breakpoint(const std::string& place, std::vector<std::size_t> instructions);
    std::string add_watchpoint(const std::string& place, Watch watch);

    /// Returns false if there is none of that number.
    bool remove(std::int64_t number);
    void clear() { breakpoints_.clear(); }
    bool empty() const { return breakpoints_.empty(); }
    std::string list() const;

    /// Notes the watched values as they are now.
    void read_watched_values();

    /// Call this after a step. It returns a line for each watched value that changed, and each breakpoint that was
    /// reached.
    std::string check(std::size_t next_instruction);

private:
    struct Point {
        std::int64_t number;
        std::string title;
        std::vector<std::size_t> instructions{};
        Watch watch{};
        std::optional<std::int64_t> value{};
    };

    Point& add(std::string_view kind, const std::string& place);

    std::vector<Point> breakpoints_;
    std::int64_t added_ = 0;
};

} // namespace quadc::machines::debug
