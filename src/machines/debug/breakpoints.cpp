// Keeps the breakpoints and watchpoints, and tells which of them a step has hit.
#include "machines/debug/breakpoints.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::machines::debug {

Breakpoints::Point& Breakpoints::add(std::string_view kind, const std::string& place) {
    ++added_;
    return breakpoints_.emplace_back(Point{added_, fmt::format("{} {} {}", kind, added_, place)});
}

std::string Breakpoints::add_breakpoint(const std::string& place, std::vector<std::size_t> instructions) {
    Point& point = add("Breakpoint", "at " + place);
    point.instructions = std::move(instructions);
    return point.title;
}

std::string Breakpoints::add_watchpoint(const std::string& place, Watch watch) {
    Point& point = add("Watchpoint", "on " + place);
    point.watch = std::move(watch);
    return point.title;
}

bool Breakpoints::remove(std::int64_t number) {
    return std::erase_if(breakpoints_, [&](const Point& point) { return point.number == number; }) > 0;
}

std::string Breakpoints::list() const {
    const std::string text = joined(breakpoints_, "", [](const Point& point) { return point.title + '\n'; });
    return empty() ? "No breakpoints or watchpoints." : text;
}

void Breakpoints::read_watched_values() {
    for (Point& point : breakpoints_) {
        point.value = point.watch.read ? point.watch.read() : std::nullopt;
    }
}

std::string Breakpoints::check(std::size_t next_instruction) {
    std::string text;
    for (Point& point : breakpoints_) {
        if (std::ranges::binary_search(point.instructions, next_instruction)) {
            text += point.title + '\n';
        } else if (point.watch.read) {
            const std::optional<std::int64_t> value = point.watch.read();
            if (value && point.value && value != point.value) {
                text += fmt::format("{}: {} -> {}\n", point.title, point.watch.show(*point.value),
                                    point.watch.show(*value));
            }
            point.value = value;
        }
    }
    return text;
}

} // namespace quadc::machines::debug
