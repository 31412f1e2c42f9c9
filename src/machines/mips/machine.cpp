// Starts and stops the processor, and explains its faults. After a fault, the program counter is at the instruction
// that caused it.
#include "machines/mips/machine.h"

#include "machines/mips/cost.h"
#include "machines/mips/dialect.h"
#include "machines/mips/messages.h"
#include "machines/mips/services.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::machines::mips {
namespace {

/// The callee-saved registers: a function must restore them before it returns.
constexpr std::array<Register, 11> preserved_registers{reg::sp,     reg::s0,     reg::s0 + 1, reg::s0 + 2,
                                                       reg::s0 + 3, reg::s0 + 4, reg::s0 + 5, reg::s0 + 6,
                                                       reg::s0 + 7, reg::gp,     reg::fp};

} // namespace

Machine::Machine(Program program, Settings settings) : program_(std::move(program)), settings_(settings) {
    Machine::reset();
}

void Machine::reset() {
    state_ = {.system = program_.system, .memory = Memory(regions_of(program_.system))};
    state_.registers[reg::gp] = global_pointer;
    state_.registers[reg::sp] = stack_pointer;
    state_.heap_end = program_.heap_start;
    program_.data.copy_to(state_.memory);
    if (state_.is_spim()) {
        state_.memory.store<Word>(stack_pointer, 1); // argc
        stack_bottom_ = kernel_base - spim_first_stack_bytes;
    }
    next_ = 0;
    steps_ = 0;
    executions_.assign(program_.code.size(), 0);
    checker_ = ConventionChecker<Word>(preserved_registers, register_names);
    exit_.reset();
}

Stop Machine::serve(Terminal& terminal) {
    if (program_.code[next_].op == Op::End) {
        if (state_.is_spim()) {
            throw Fault{messages::past_the_end.with()};
        }
        exit_ = {Stop::Reason::Halted, next_};
        return *exit_;
    }
    const std::optional<int> status = perform_service(state_, terminal);
    ++steps_;
    ++executions_[next_];
    if (status) {
        exit_ = {Stop::Reason::Halted, next_, *status};
        return *exit_;
    }
    ++next_;
    return {};
}

/// The address of the next instruction's load or store, if it has one.
std::optional<Word> Machine::accessed_address() const {
    const Instruction& instruction = program_.code[next_];
    const bool is_access = instruction.op < Op::End && info(instruction.op).operands.ends_with('m');
    return is_access ? std::optional(state_.registers[instruction.b] + instruction.value) : std::nullopt;
}

/// When an access falls below SPIM's stack, the stack grows to at least twice its size, unless that is past its limit.
bool Machine::grow_spim_stack() {
    const Word address = accessed_address().value_or(0) & ~Word{3};
    if (!state_.is_spim() || address >= stack_bottom_ || address < data_segment_base) {
        return false;
    }
    const Word size = std::max(kernel_base - address + 4, 2 * (kernel_base - stack_bottom_));
    if (size > spim_most_stack_bytes) {
        return false;
    }
    stack_bottom_ = kernel_base - size;
    state_.memory.enlarge_region(stack_region, {stack_bottom_, kernel_base});
    return true;
}

/// Adds the likely cause to a fault's message: a full stack, or a program that expects `main` to be called.
std::string Machine::explain(const Fault& fault) const {
    constexpr Word near_the_stack = 64 << 20;
    const Word address = accessed_address().value_or(0);
    if (address < stack_pointer && address > kernel_base - near_the_stack && !state_.memory.contains(address)) {
        return messages::full_stack.with(name_of(state_.system), address,
                                         (state_.is_spim() ? spim_most_stack_bytes : mars_segment_bytes) >> 10);
    }
    const auto main = program_.labels.find("main");
    const std::size_t entry = main != program_.labels.end() ? (main->second - text_base) / 4 : SIZE_MAX;
    const Instruction& instruction = program_.code[next_];
    const bool returns_to_nowhere = instruction.op == Op::Jr && state_.registers[instruction.b] == 0;
    const bool needs_spim =
        !state_.is_spim() && entry < program_.end && (executions_[entry] == 0 || returns_to_nowhere);
    return fault.message + std::string(needs_spim ? messages::try_spim.pattern : "");
}

Stop Machine::run(std::uint64_t most, Terminal& terminal) {
    const std::uint64_t last_step = steps_ + std::min(most, UINT64_MAX - steps_);
    while (!exit_) {
        try {
            run_to_service(last_step - steps_);
            return steps_ < last_step || program_.code[next_].op == Op::End ? serve(terminal) : Stop{};
        } catch (const Fault& fault) {
            if (!grow_spim_stack()) {
                ++steps_;
                ++executions_[next_];
                return {fault.breaks_convention ? Stop::Reason::BrokeConvention : Stop::Reason::Faulted, next_, 0,
                        explain(fault)};
            }
        }
    }
    return *exit_;
}

std::string Machine::describe(std::size_t instruction) const {
    return fmt::format("{:#010x}: {}", address_of(instruction), disassemble(program_.code[instruction]));
}

Accounts Machine::accounts() const {
    return price(program_.code, executions_, settings_.weights);
}

} // namespace quadc::machines::mips
