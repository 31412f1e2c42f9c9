// A time must lie between what a timer can count and what would overflow one.
#include "cli/seconds.h"

#include "support/failure.h"

#include <fmt/core.h>

#include <cstdlib>

namespace quadc::cli {

double seconds_option(const Arguments& arguments, std::string_view name, double otherwise) {
    constexpr double shortest = 0.001;
    constexpr double longest = 1e6;
    if (!arguments.has(name)) {
        return otherwise;
    }
    const std::string text = arguments.value(name);
    char* end = nullptr;
    const double seconds = std::strtod(text.c_str(), &end);
    if (*end == 0 && seconds >= shortest && seconds <= longest) {
        return seconds;
    }
    throw UsageError(
        fmt::format("--{} takes a number of seconds from {} to {}, not '{}'", name, shortest, longest, text));
}

} // namespace quadc::cli
