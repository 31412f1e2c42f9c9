// Executes MiniMachine code. As in Louden's simulator, register 7 is increased before an instruction is executed. So
// after a halt or a fault it points to the next instruction, and the program can be resumed.
#include "machines/mm/machine.h"

#include "machines/mm/messages.h"

#include <fmt/format.h>

#include <new>

namespace quadc::machines::mm {
namespace {

template <typename... Arguments>
Stop fault(const Message& message, const Arguments&... arguments) {
    return {.reason = Stop::Reason::Faulted, .message = message.with(arguments...)};
}

} // namespace

Machine::Machine(Program program, bool keeps_profile)
    : program_(std::move(program)), threaded_(program_), keeps_profile_(keeps_profile) {
    Machine::reset();
}

void Machine::reset() {
    data_ = zeroed_memory<Word>(program_.data_words);
    *data_ = program_.data_words - 1;
    registers_ = {};
    steps_ = 0;
    last_stepped_ = 0;
    executions_.assign(keeps_profile_ ? program_.code.size() : 0, 0);
}

Stop Machine::run(std::uint64_t most, Terminal& terminal) {
    while (most > 0) {
        if (!keeps_profile_) {
            const std::uint64_t done = threaded_.run(registers_, {data_.get(), program_.data_words}, most - 1);
            steps_ += done;
            most -= done;
            // Threaded code never jumps out of memory. If it has left memory, it has run past the last location.
            last_stepped_ = done > 0 ? program_.code_words - 1 : last_stepped_;
        }
        --most;
        if (Stop stop = step(terminal); stop.reason != Stop::Reason::Paused) {
            stop.instruction = last_stepped_;
            return stop;
        }
    }
    return {};
}

Stop Machine::step(Terminal& terminal) {
    ++steps_;
    const Word location = registers_[program_counter];
    if (location >= program_.code_words) {
        return fault(messages::code_fault, static_cast<std::int32_t>(location), program_.code_words - 1);
    }
    last_stepped_ = location;
    if (location < executions_.size()) {
        ++executions_[location];
    }
    registers_[program_counter] = location + 1;
    return execute(program_.at(location), terminal);
}

Stop Machine::execute(const Instruction& instruction, Terminal& terminal) {
    Word& r = registers_[instruction.r];
    const Word s = registers_[instruction.s];
    const Word t = registers_[instruction.t];
    const Word address = instruction.d + s;
    if ((instruction.opcode == Opcode::Ld || instruction.opcode == Opcode::St) && address >= program_.data_words) {
        return fault(messages::data_fault, static_cast<std::int32_t>(address), program_.data_words - 1);
    }
    switch (instruction.opcode) {
    case Opcode::Halt:
        return {.reason = Stop::Reason::Halted,
                .status = instruction.s == 1 && instruction.t == 0 ? static_cast<int>(r % 256) : 0};
    case Opcode::In:
        if (const std::optional<std::int32_t> number = terminal.read_number()) {
            r = *number;
            break;
        }
        return fault(messages::input_fault);
    case Opcode::Out: terminal.write_number(static_cast<std::int32_t>(r)); break;
    case Opcode::Inc: r = terminal.read_byte(); break;
    case Opcode::Outc: terminal.write(std::string(1, static_cast<char>(r))); break;
    case Opcode::Add: r = s + t; break;
    case Opcode::Sub: r = s - t; break;
    case Opcode::Mul: r = s * t; break;
    case Opcode::Div:
        if (t == 0) {
            return fault(messages::zero_divisor);
        }
        r = quotient(s, t);
        break;
    case Opcode::Ld: r = data_.get()[address]; break;
    case Opcode::St: data_.get()[address] = r; break;
    case Opcode::Lda: r = address; break;
    case Opcode::Ldc: r = instruction.d; break;
    default:
        if (is_taken(instruction.opcode, static_cast<std::int32_t>(r))) {
            registers_[program_counter] = address;
        }
    }
    return {};
}

std::string Machine::describe(std::size_t instruction) const {
    const auto [opcode, r, s, t, d] = program_.at(instruction);
    return takes_address(opcode) ? fmt::format("{}: {} {},{}({})", instruction, name(opcode), r, d, s)
                                 : fmt::format("{}: {} {},{},{}", instruction, name(opcode), r, s, t);
}

Accounts Machine::accounts() const {
    const auto total = static_cast<Cost>(steps_);
    return {total, {{"instructions", total}}, {executions_.begin(), executions_.end()}};
}

} // namespace quadc::machines::mm
