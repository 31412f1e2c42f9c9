// Starts and stops the processor. After a fault, the program counter is at the instruction that caused it.
#include "machines/riscv/machine.h"

#include "machines/riscv/cost.h"
#include "machines/riscv/float.h"
#include "machines/riscv/latencies.h"
#include "machines/riscv/messages.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::machines::riscv {
namespace {

/// A function must restore sp and s0 to s11 before it returns. The registers fs0 to fs11 have the same numbers as s0 to
/// s11.
constexpr auto callee_saved = std::to_array<Register>({reg::sp, 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27});

/// SysY has no doubles, so its compilers may save only the lower half of each float register.
std::array<std::uint32_t, 32> lower_halves(const std::array<std::uint64_t, 32>& floats) {
    std::array<std::uint32_t, 32> halves{};
    std::ranges::copy(floats, halves.begin());
    return halves;
}

} // namespace

Machine::Machine(Program program, Settings settings) : program_(std::move(program)), settings_(settings) {
    Machine::reset();
}

void Machine::reset() {
    state_ = State();
    next_ = program_.entry;
    steps_ = 0;
    thread_code();
    if (settings_.counts_cycles) {
        core_.emplace(timed_instructions(program_.code));
    }
    calls_.clear();
    forgotten_calls_ = 0;
    checker_ = ConventionChecker<std::uint64_t>(callee_saved, register_names);
    float_checker_ = ConventionChecker<std::uint32_t>(std::span(callee_saved).subspan(1), float_register_names);
    exit_.reset();
    try {
        system_.emplace(program_, settings_, state_);
    } catch (const Fault& fault) {
        exit_ = {Stop::Reason::Faulted, next_, 0, fault.message};
    }
}

void Machine::forget_old_calls() {
    const std::size_t half = calls_.size() / 2;
    calls_.erase(calls_.begin(), calls_.begin() + static_cast<std::ptrdiff_t>(half));
    forgotten_calls_ += half;
}

void Machine::check_call(std::size_t callee, std::size_t return_to) {
    checker_.call(callee, return_to, state_.registers);
    float_checker_.call(callee, return_to, lower_halves(state_.floats));
}

void Machine::check_jump(std::size_t target) {
    checker_.jump(target, state_.registers, program_.map);
    float_checker_.jump(target, lower_halves(state_.floats), program_.map);
}

void Machine::refuse_jump(const Instruction& instruction, std::uint64_t address) const {
    const bool is_return = instruction.rs1 == reg::ra && instruction.rd == reg::zero;
    const Message& hint =
        calls_.empty() && program_.style == Style::Rars ? messages::return_from_start : messages::lost_return_address;
    throw Fault{messages::bad_jump.with(address, is_return ? hint.pattern : "")};
}

/// Executes a system call or an access to a CSR, or handles the end of the code.
Stop Machine::serve(Terminal& terminal) {
    const Instruction& instruction = program_.code[next_];
    std::optional<int> status;
    if (instruction.op == Op::End) {
        if (program_.style == Style::Gnu) {
            throw Fault{messages::past_the_end.with()};
        }
        exit_ = {Stop::Reason::Halted, next_};
        return *exit_;
    }
    if (instruction.op == Op::Ecall) {
        status = system_->call(terminal, steps_);
    } else {
        system_->access_csr(instruction, steps_);
    }
    ++steps_;
    ++slots_[next_].executions;
    if (core_) {
        core_->record(next_, next_ + 1, 0);
    }
    if (status) {
        exit_ = {Stop::Reason::Halted, next_, *status};
        return *exit_;
    }
    ++next_;
    return {};
}

Stop Machine::advance(std::uint64_t most, Terminal& terminal) {
    const std::uint64_t before = steps_;
    {
        const FlagCollector flags(state_);
        if (core_) {
            run_timed_to_service(most);
        } else {
            run_to_service(most);
        }
    }
    const bool has_ended = program_.code[next_].op == Op::End && program_.style == Style::Rars;
    return steps_ - before < most || has_ended ? serve(terminal) : Stop{};
}

Stop Machine::run(std::uint64_t most, Terminal& terminal) {
    if (exit_) {
        return *exit_;
    }
    Stop stop;
    try {
        stop = advance(most, terminal);
    } catch (const Fault& fault) {
        ++steps_;
        ++slots_[next_].executions;
        stop = {fault.breaks_convention ? Stop::Reason::BrokeConvention : Stop::Reason::Faulted, next_, 0,
                system_->stack_overflow().value_or(fault.message)};
    }
    system_->show_buffered_output(terminal);
    return stop;
}

std::string Machine::describe(std::size_t instruction) const {
    return fmt::format("{:#010x}: {}", address_of(instruction), disassemble(program_.code[instruction]));
}

Accounts Machine::accounts() const {
    std::vector<std::uint64_t> executions(slots_.size());
    std::ranges::transform(slots_, executions.begin(), &Slot::executions);
    Accounts accounts = price(program_.code, executions);
    if (core_) {
        core_->add_to(accounts);
    }
    return accounts;
}

} // namespace quadc::machines::riscv
