// Relaxation chooses how many instructions it takes to reach each address, as the GNU assembler and linker do. A call
// of a near function loses its `auipc`, a variable near gp is reached through gp, and a branch to a far label becomes
// a branch around a jump. This changes what a program costs, and not what it does.
#pragma once

#include "machines/riscv/object.h"

#include <span>

namespace quadc::machines::riscv {

/// What a symbol stands for, once the data has its addresses.
struct Location {
    bool is_code = false;
    std::int64_t value = 0;  ///< an address, or for code the index of a slot
    bool is_near_gp = false; ///< the GNU linker would reach it through gp
};

/// One statement of the whole program's code.
struct Slot {
    Statement statement;
    std::uint32_t section = 0; ///< differs for each section of each file
    Location target{};         ///< of its hole; for a lower part that belongs to an `auipc`, the slot of that
    std::uint8_t length = 1;   ///< the number of instructions that it becomes: 0, 1 or 2
};

/// Sets the length of each slot.
void relax(std::span<Slot> slots);

} // namespace quadc::machines::riscv
