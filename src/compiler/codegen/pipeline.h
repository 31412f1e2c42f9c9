// The timing of a processor that starts instructions in order (Dragon book, section 10.2.7).
#pragma once

#include "codegen/machine.h"

#include <array>
#include <cstdint>

namespace quadc::codegen {

/// A functional unit. Each can start one instruction in a cycle, except that every issue slot has an Integer unit.
enum class Unit : std::uint8_t { Integer, Memory, Multiplier, Float, Branch };

constexpr std::size_t unit_count = 5;

struct Timing {
    Unit unit = Unit::Integer;
    int latency = 1;           ///< the cycles until its result can be used
    bool uses_divider = false; ///< the divider is not pipelined, so it is busy for all of that time
};

struct Pipeline {
    /// The instructions that can start in one cycle. It is 0 where the order of instructions does not affect the time.
    int issue_width = 0;

    std::array<Timing, work_count> timings{}; ///< in the order of Work

    constexpr const Timing& timing_of(Work work) const { return timings[static_cast<std::size_t>(work)]; }
};

} // namespace quadc::codegen
