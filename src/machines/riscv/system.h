// The operating system of a simulated program: its initial memory, the system calls of Linux or of RARS, and the
// control and status registers. Time is counted in instructions, one to the nanosecond.
#pragma once

#include "machines/common/open_files.h"
#include "machines/common/services.h"
#include "machines/riscv/program.h"
#include "machines/riscv/service.h"
#include "machines/riscv/state.h"
#include "machines/terminal.h"

#include <optional>

namespace quadc::machines::riscv {

struct Settings {
    bool checks_convention = false;
    bool counts_cycles = false; ///< run the timing model, which makes the simulator several times slower

    /// Whether a `read` returns after one line, so that a program can hold a dialogue. Otherwise it waits until its
    /// buffer is full, as a read from a file does, and the counts do not depend on how the input arrives.
    bool reads_lines = true;

    /// Linux gives memory in whole pages, so an access just outside the data may go unnoticed. Without this it faults.
    bool forgives_near_misses = true;
};

class System {
public:
    /// Loads the program into the state. Throws a Fault if its data does not fit.
    System(const Program& program, Settings settings, State& state);

    /// Performs the system call that a7 names, and gives the exit status if it is an exit.
    std::optional<int> call(Terminal& terminal, std::uint64_t steps);
    void access_csr(const Instruction& instruction, std::uint64_t steps);

    /// The library collects output in a buffer. This shows what is there before the library writes it, so that the
    /// debugger's user sees it at once and a fault does not lose it.
    void show_buffered_output(Terminal& terminal);

    /// What a fault should say if its cause is a full stack.
    std::optional<std::string> stack_overflow() const;

private:
    std::uint64_t argument(int index) const { return state_.registers[reg::a0 + index]; }
    void set_register(Register number, std::uint64_t value);
    void call_on_linux(std::uint64_t number, std::uint64_t steps);
    std::int64_t read(Terminal& terminal);
    std::int64_t write(Terminal& terminal);
    std::uint64_t read_csr(std::int32_t number, std::uint64_t steps) const;

    // These are in rars_services.cpp.
    void call_on_rars(std::uint64_t number, Terminal& terminal, std::uint64_t steps);
    void use_generator(Service service, Terminal& terminal);
    std::int64_t open_file(Terminal& terminal);
    std::int64_t read_from_file(Terminal& terminal);
    std::int64_t write_to_file(Terminal& terminal);

    const Program& program_;
    Settings settings_;
    State& state_;
    std::uint64_t stack_base_ = 0;
    std::uint64_t heap_base_ = 0;
    std::uint64_t heap_end_ = 0;
    std::uint64_t output_buffer_ = 0; ///< the library's, or 0
    std::uint64_t output_state_ = 0;  ///< the address of its count of bytes, which its stream's number follows
    std::uint64_t bytes_shown_ = 0;   ///< of those in the buffer

    RandomGenerators generators_;
    OpenFiles files_;
};

} // namespace quadc::machines::riscv
