// A RISC-V processor in user mode, with one thread. It counts how often each instruction is executed, and cost.h
// computes the cost from those counts. If cycles are wanted, it also passes each instruction to the timing model.
#pragma once

#include "machines/common/convention.h"
#include "machines/machine.h"
#include "machines/riscv/program.h"
#include "machines/riscv/state.h"
#include "machines/riscv/system.h"
#include "machines/timing/core.h"

#include <optional>
#include <vector>

namespace quadc::machines::riscv {

class Machine final : public machines::Machine {
public:
    explicit Machine(Program program, Settings settings = {});
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    void reset() override;
    Stop run(std::uint64_t most, Terminal& terminal) override;
    std::uint64_t steps() const override { return steps_; }
    std::size_t next_instruction() const override { return next_; }
    std::string describe(std::size_t instruction) const override;
    const CodeMap& code_map() const override { return program_.map; }
    Accounts accounts() const override;
    Callers callers() const override { return {{calls_.rbegin(), calls_.rend()}, forgotten_calls_}; }

    const Program& program() const { return program_; }
    const State& state() const { return state_; }

private:
    /// An instruction as threaded code holds it. Its handler executes it, and then calls the next slot's handler.
    struct Slot;
    using Handler = void (*)(Slot* slot, Machine& machine, std::uint64_t fuel);
    struct Slot {
        Handler handler = nullptr;
        Instruction instruction{};
        std::uint64_t executions = 0;
    };

    // These are in execute.cpp. `Word` is the type of a register: std::uint32_t or std::uint64_t.
    void thread_code();
    void run_to_service(std::uint64_t most);
    void run_timed_to_service(std::uint64_t most);
    bool run_chain(std::uint64_t fuel);
    template <typename Word, Op Operation>
    static void handle(Slot* slot, Machine& machine, std::uint64_t fuel);
    template <typename Word, Op Operation>
    Slot* execute(Slot* slot);
    template <Op Operation>
    Slot* execute_float(Slot* slot);
    template <typename Word>
    Slot* execute_uncommon(Slot* slot);
    Slot* call(Slot* caller, std::size_t callee);
    Slot* jump_through(Slot* slot, std::uint64_t address);
    std::size_t index_of(const Slot* slot) const { return slot - slots_.data(); }

    Stop advance(std::uint64_t most, Terminal& terminal);
    Stop serve(Terminal& terminal);
    [[noreturn]] void refuse_jump(const Instruction& instruction, std::uint64_t address) const;
    void forget_old_calls();
    void check_call(std::size_t callee, std::size_t return_to);
    void check_jump(std::size_t target);

    Program program_;
    Settings settings_;

    State state_;
    std::optional<System> system_;     ///< absent only if the data does not fit in memory
    std::optional<timing::Core> core_; ///< only with Settings::counts_cycles
    std::size_t next_ = 0;
    std::uint64_t steps_ = 0;
    std::vector<Slot> slots_;
    Slot* stopped_at_ = nullptr; ///< where a chain of handlers has ended, or a fault would end it
    std::uint64_t fuel_left_ = 0;
    std::vector<std::uint32_t> calls_; ///< the calling instructions, the innermost last
    std::uint64_t forgotten_calls_ = 0;
    ConventionChecker<std::uint64_t> checker_;
    ConventionChecker<std::uint32_t> float_checker_;
    std::optional<Stop> exit_;
};

} // namespace quadc::machines::riscv
