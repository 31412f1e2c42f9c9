// The MiniMachine's fast run loop: threaded code. Each location is translated once into a slot that holds the function
// which executes it, and each such function ends by calling the next, which the C++ compiler turns into a jump.
//
// It handles only the common instructions. It returns before input, output, HALT, a fault or an unusual use of the
// program counter. Machine::step, which defines every instruction, then executes that one.
#pragma once

#include "machines/mm/program.h"

#include <span>

namespace quadc::machines::mm {

using Registers = std::array<Word, register_count>;

class ThreadedCode {
public:
    explicit ThreadedCode(const Program& program);

    /// Executes up to `most` instructions, and returns how many. That may be none.
    std::uint64_t run(Registers& registers, std::span<Word> data, std::uint64_t most) const;

    struct Slot;
    struct Context;
    using Handler = void (*)(const Slot* slot, Context& context, Word* data, std::int64_t fuel);

    struct Slot {
        Handler handler;
        std::int32_t d; ///< for a jump to a known location, the distance there from this slot
        std::uint8_t r;
        std::uint8_t s;
        std::uint8_t t;
    };

private:
    std::vector<Slot> slots_;
};

} // namespace quadc::machines::mm
