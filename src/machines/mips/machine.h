// A MIPS processor without delayed branching. It starts at the first instruction, which on SPIM is the start-up code.
// Running past the last one ends the program on MARS, and is a fault on SPIM.
#pragma once

#include "machines/common/convention.h"
#include "machines/machine.h"
#include "machines/mips/program.h"
#include "machines/mips/state.h"

#include <optional>

namespace quadc::machines::mips {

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
    // These are in execute.cpp.
    void run_to_service(std::uint64_t most);
    std::size_t execute(const Instruction& instruction, std::size_t next);
    std::size_t execute_uncommon(Instruction instruction, std::size_t next);
    std::size_t call(std::size_t callee, Register link, std::size_t return_to);
    std::size_t jump_through(Word address);
    std::size_t instruction_at(Word address) const;
    std::size_t outside_code(Word address) const;
    std::size_t call_through(Instruction instruction, std::size_t next);

    Stop serve(Terminal& terminal);
    std::optional<Word> accessed_address() const;
    bool grow_spim_stack();
    std::string explain(const Fault& fault) const;

    Program program_;
    Settings settings_;

    State state_;
    Word stack_bottom_ = 0; ///< of SPIM's stack, so far
    std::size_t next_ = 0;
    std::uint64_t steps_ = 0;
    std::vector<std::uint64_t> executions_;
    ConventionChecker<Word> checker_;
    std::optional<Stop> exit_;
};

} // namespace quadc::machines::mips
