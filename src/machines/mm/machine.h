// The MiniMachine: Louden's TM, with characters, memories of any size and an exit status.
#pragma once

#include "machines/machine.h"
#include "machines/mm/program.h"
#include "machines/mm/threaded.h"
#include "support/zeroed_memory.h"

#include <cstdlib>
#include <memory>
#include <span>

namespace quadc::machines::mm {

class Machine final : public machines::Machine {
public:
    /// Keeping a profile makes it several times slower.
    explicit Machine(Program program, bool keeps_profile = false);

    void reset() override;
    Stop run(std::uint64_t most, Terminal& terminal) override;
    std::uint64_t steps() const override { return steps_; }
    std::size_t next_instruction() const override { return registers_[program_counter]; }
    std::string describe(std::size_t instruction) const override;
    const CodeMap& code_map() const override { return program_.map; }
    Accounts accounts() const override;

    const Program& program() const { return program_; }
    const Registers& registers() const { return registers_; }
    std::span<const Word> data() const { return {data_.get(), program_.data_words}; }

private:
    Stop step(Terminal& terminal);
    Stop execute(const Instruction& instruction, Terminal& terminal);

    Program program_;
    ThreadedCode threaded_;
    bool keeps_profile_;

    Registers registers_{};
    ZeroedMemory<Word> data_;
    std::uint64_t steps_ = 0;
    std::size_t last_stepped_ = 0;
    std::vector<std::uint64_t> executions_;
};

} // namespace quadc::machines::mm
