// Keeps the breakpoints and watchpoints, and tells which of them a step has sprung.
#include "machines/debug/traps.h"

#include <fmt/core.h>

#include <algorithm>

namespace quadc::machines::debug {

Traps::Trap& Traps::add(std::string_view kind, const std::string& place) {
    ++added_;
    return traps_.emplace_back(Trap{added_, fmt::format("{} {} {}", kind, added_, place)});
}

std::string Traps::add_breakpoint(const std::string& place, std::vector<std::size_t> instructions) {
    Trap& trap = add("Breakpoint", "at " + place);
    trap.instructions = std::move(instructions);
    return trap.title;
}

std::string Traps::add_watchpoint(const std::string& place, Probe probe) {
    Trap& trap = add("Watchpoint", "on " + place);
    trap.probe = std::move(probe);
    return trap.title;
}

bool Traps::remove(std::int64_t number) {
    return std::erase_if(traps_, [&](const Trap& trap) { return trap.number == number; }) > 0;
}

std::string Traps::list() const {
    std::string text;
    for (const Trap& trap : traps_) {
        text += trap.title + '\n';
    }
    return empty() ? "No breakpoints or watchpoints." : text;
}

void Traps::look() {
    for (Trap& trap : traps_) {
        trap.value = trap.probe ? trap.probe() : 0;
    }
}

std::string Traps::spring(std::size_t next_instruction) {
    std::string text;
    for (Trap& trap : traps_) {
        if (std::ranges::binary_search(trap.instructions, next_instruction)) {
            text += trap.title + '\n';
        } else if (const std::int32_t value = trap.probe ? trap.probe() : 0; value != trap.value) {
            text += fmt::format("{}: {} -> {}\n", trap.title, trap.value, value);
            trap.value = value;
        }
    }
    return text;
}

} // namespace quadc::machines::debug
