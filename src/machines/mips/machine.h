// A MIPS processor that behaves as MARS does with delayed branching off: it starts at the first instruction, and
// running past the last one ends the program.
#pragma once

#include "machines/common/convention.h"
#include "machines/common/memory.h"
#include "machines/machine.h"
#include "machines/mips/program.h"

#include <optional>

namespace quadc::machines::mips {

/// All that instructions can read and write.
struct State {
    Registers registers{};
    Registers floats{};
    std::array<bool, 8> flags{};
    Word hi = 0;
    Word lo = 0;
    Word heap_end = 0;
    Memory memory{std::vector{Memory::Region{data_segment_base, kernel_base}}};
};

/// Executes an instruction of the floating-point unit, and says whether it branches. Defined in float.cpp.
bool execute_float(const Instruction& instruction, State& state);

/// Performs the system call that $v0 names, and gives the exit status if it is an exit. Defined in services.cpp.
std::optional<int> perform_service(State& state, Terminal& terminal);

struct Settings {
    int weights = 2025;
    bool checks_convention = false;
};

class Machine final : public machines::Machine {
public:
    explicit Machine(Program program, Settings settings = {});

    void reset() override;
    Stop run(std::uint64_t most, Terminal& terminal) override;
    std::uint64_t steps() const override { return steps_; }
    std::size_t next_instruction() const override { return next_; }
    std::string describe(std::size_t instruction) const override;
    const CodeMap& code_map() const override { return program_.map; }
    Accounts accounts() const override;

    const Program& program() const { return program_; }
    const State& state() const { return state_; }

private:
    void run_to_service(std::uint64_t most);
    std::size_t execute(const Instruction& instruction, std::size_t next);
    std::size_t execute_uncommon(Instruction instruction, std::size_t next);
    std::size_t call(std::size_t callee, Register link, std::size_t return_to);
    std::size_t jump_through(Word address);
    std::size_t instruction_at(Word address) const;
    Stop serve(Terminal& terminal);

    Program program_;
    Settings settings_;

    State state_;
    std::size_t next_ = 0;
    std::uint64_t steps_ = 0;
    std::vector<std::uint64_t> executions_;
    ConventionChecker<Word> checker_;
    std::optional<Stop> exit_;
};

} // namespace quadc::machines::mips
