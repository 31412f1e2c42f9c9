// All that a MIPS program's instructions and system calls can read and write.
#pragma once

#include "machines/common/memory.h"
#include "machines/common/open_files.h"
#include "machines/common/services.h"
#include "machines/machine.h"
#include "machines/mips/instruction.h"

#include <array>
#include <cstdint>

namespace quadc::machines::mips {

struct State {
    MipsSystem system = MipsSystem::Either;
    Registers registers{};
    Registers floats{};
    std::array<bool, flag_count> flags{};
    Word hi = 0;
    Word lo = 0;
    Word heap_end = 0;
    Memory memory{};

    OpenFiles files{};
    RandomGenerators generators{};
    std::int64_t milliseconds_slept = 0;

    bool is_spim() const { return system == MipsSystem::Spim; }

    /// A double takes an even register for its low half and the next for its high half. An odd one throws a Fault.
    double double_in(Register number) const;
    void set_double(Register number, double value);
};

/// Executes an instruction of the floating-point unit, and says whether it branches. Defined in float.cpp.
bool execute_float(const Instruction& instruction, State& state);

} // namespace quadc::machines::mips
