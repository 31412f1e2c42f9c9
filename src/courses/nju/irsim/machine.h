// A simulator that runs and counts as the course's irsim does. Each line that is executed costs 1. A jump or a call
// lands after its LABEL or FUNCTION line, so that line is then free.
#pragma once

#include "courses/nju/irsim/number.h"
#include "courses/nju/irsim/program.h"
#include "machines/machine.h"

#include <span>

namespace quadc::courses::nju::irsim {

class Machine final : public machines::Machine {
public:
    /// The source is the program's text, and must outlive the machine.
    Machine(const Source& source, Program program);

    void reset() override;
    machines::Stop run(std::uint64_t most, machines::Terminal& terminal) override;
    std::uint64_t steps() const override { return steps_; }
    std::size_t next_instruction() const override { return next_; }
    std::string describe(std::size_t instruction) const override;
    const machines::CodeMap& code_map() const override { return map_; }
    machines::Accounts accounts() const override;

    const Program& program() const { return program_; }
    std::span<const Number> memory() const { return memory_; }

    /// The function that is running, and the first word of its frame.
    const Function& function() const { return *frame_.function; }
    std::int64_t frame_start() const { return frame_.start; }

private:
    struct Frame {
        const Function* function = nullptr;
        std::int64_t start = 0;
        std::size_t call = 0; ///< the instruction that is waiting for a result
    };

    /// Returns false when `main` returns.
    bool execute(const Instruction& instruction, machines::Terminal& terminal);
    void enter(const Function& function, std::int64_t start);
    bool leave(Number result);
    Number compute(const Instruction& instruction);
    Number value_of(const Argument& argument);
    Number& word_of(const Argument& argument);

    const Source& source_;
    Program program_;
    std::vector<Number> constants_;
    machines::CodeMap map_;

    std::vector<Number> memory_;
    std::vector<Number> arguments_;
    std::vector<Frame> callers_;
    Frame frame_;
    std::size_t next_ = 0;
    bool has_halted_ = false;
    std::uint64_t steps_ = 0;
    std::vector<std::uint64_t> executions_;
};

} // namespace quadc::courses::nju::irsim
