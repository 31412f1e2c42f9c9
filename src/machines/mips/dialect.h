// The syntax that a file is assembled with, and the memory layouts of MARS and SPIM.
#pragma once

#include "machines/common/memory.h"
#include "machines/machine.h"
#include "machines/mips/instruction.h"

#include <string_view>
#include <vector>

namespace quadc::machines::mips {

enum class Syntax : std::uint8_t { Mars, Spim };

/// With MipsSystem::Either, a file may have either syntax, and the assembler accepts harmless deviations from it.
struct Dialect {
    MipsSystem system = MipsSystem::Either;
    Syntax syntax = Syntax::Mars;

    bool is_strict() const { return system != MipsSystem::Either; }
    bool is_spim() const { return syntax == Syntax::Spim; }
};

/// Each of MARS's segments has this size.
constexpr Word mars_segment_bytes = 4 << 20;

/// Debian's SPIM 8.0 without options. Its data segment grows by sbrk, and its stack as it is used.
constexpr Word spim_text_bytes = 64 << 10;
constexpr Word spim_first_data_bytes = 128 << 10;
constexpr Word spim_most_data_bytes = 1 << 20;
constexpr Word spim_first_stack_bytes = 64 << 10;
constexpr Word spim_most_stack_bytes = 256 << 10;

/// The numbers of the two regions that can grow.
constexpr std::size_t data_region = 0;
constexpr std::size_t stack_region = 1;

/// The memory that a program may read and write as it starts.
inline std::vector<Memory::Region> regions_of(MipsSystem system) {
    if (system == MipsSystem::Spim) {
        return {{data_segment_base, data_segment_base + spim_first_data_bytes},
                {kernel_base - spim_first_stack_bytes, kernel_base}};
    }
    const Word stack_end = kernel_base - mars_segment_bytes;
    // On MARS, no access may start in the last three bytes of the stack, or in the last byte of memory.
    const bool is_mars = system == MipsSystem::Mars;
    return {{data_segment_base, is_mars ? data_segment_base + mars_segment_bytes : stack_end},
            {stack_end, is_mars ? kernel_base - 3 : kernel_base},
            {kernel_data_base, kernel_data_base + mars_segment_bytes},
            {devices_base, (std::uint64_t{1} << 32) - (is_mars ? 1 : 0)}};
}

/// Keeps the code below the data segment, and the simulator's own memory in bounds.
constexpr std::size_t most_instructions(MipsSystem system) {
    return system == MipsSystem::Either ? 1 << 24
                                        : (system == MipsSystem::Mars ? mars_segment_bytes : spim_text_bytes) / 4;
}

constexpr std::string_view name_of(MipsSystem system) {
    return system == MipsSystem::Either ? "the simulator" : system == MipsSystem::Mars ? "MARS" : "SPIM";
}

} // namespace quadc::machines::mips
