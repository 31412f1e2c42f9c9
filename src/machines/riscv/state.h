// All that RISC-V instructions can read and write.
#pragma once

#include "machines/common/memory.h"
#include "machines/riscv/instruction.h"

#include <array>
#include <optional>

namespace quadc::machines::riscv {

struct State {
    std::array<std::uint64_t, 32> registers{}; ///< on RV32, the upper halves are zero
    std::array<std::uint64_t, 32> floats{};    ///< a single-precision value has ones in the upper half
    std::uint8_t float_flags = 0;              ///< the CSR fflags
    std::uint8_t rounding = 0;                 ///< the CSR frm
    std::optional<std::uint64_t> reservation;  ///< the address of the latest `lr`
    Memory memory;
};

} // namespace quadc::machines::riscv
