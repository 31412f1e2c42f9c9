// The library routines as the interpreter runs them: written in C++, and so independent of runtime/.
#pragma once

#include "ir/interpreter.h"
#include "ir/interpreter/memory.h"

#include <chrono>

namespace quadc::ir::interpreter {

class Routines {
public:
    Routines(Console& console, Memory& memory, const InterpreterOptions& options)
        : console_(console), memory_(memory), checks_input_(options.checks_input), checks_signs_(options.checks_signs) {
    }

    /// Returns 0 for a routine that has no result.
    Word call(Routine routine, Word first, Word second);

    /// A line for each timer and their total, or nothing if none ran.
    std::string timer_report() const;

private:
    using Clock = std::chrono::steady_clock;

    void expect_of_input(bool holds, std::string_view fault) const;
    Word read(Type type);
    Word read_line_of_integer();
    void read_line(Word address, std::int32_t room);
    void write(Type type, Word value);
    Word read_array(Type element, Word address);
    void write_array(Type element, Word count, Word address);
    void write_string(Word address);
    void stop_timer(Word line);

    Console& console_;
    Memory& memory_;
    const bool checks_input_;
    const bool checks_signs_;
    Clock::time_point timer_start_ = Clock::now();
    Word timer_line_ = 0;
    Clock::duration timer_total_{};
    std::string timer_lines_;
};

} // namespace quadc::ir::interpreter
