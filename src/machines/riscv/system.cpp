// Linux and RARS give the same numbers to read, write and exit. Each has other calls of its own, and those of RARS
// are in rars_services.cpp.
#include "machines/riscv/system.h"

#include "machines/riscv/messages.h"
#include "machines/riscv/service.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace quadc::machines::riscv {
namespace {

constexpr std::uint64_t stack_bytes = std::uint64_t{512} << 20;
constexpr std::uint64_t stack_gap = std::uint64_t{16} << 20; ///< between the heap and the stack
constexpr std::uint64_t rars_heap_base = 0x10040000;
constexpr std::uint64_t rars_stack_pointer = 0x7fffeffc;
constexpr std::uint64_t rars_memory_end = 0x80000000;

/// On RV64 the stack lies above 2 GiB. As on Linux, a pointer into it is then spoiled by `lw` or `addw`.
constexpr std::uint64_t stack_end(Width width) {
    return width == Width::Bits64 ? 0xf0000000 : 0x80000000;
}

constexpr std::int64_t bad_descriptor = -9; // Linux's EBADF
constexpr std::uint64_t library_buffer_bytes = 1 << 16;

constexpr std::uint64_t page_ceiling(std::uint64_t address) {
    return (address + Memory::page_bytes - 1) / Memory::page_bytes * Memory::page_bytes;
}

} // namespace

System::System(const Program& program, Settings settings, State& state)
    : program_(program), settings_(settings), state_(state) {
    std::vector<Memory::Region> regions;
    if (program.style == Style::Rars) {
        regions = {{data_base, rars_memory_end}};
        state.registers[reg::sp] = rars_stack_pointer;
        state.registers[reg::gp] = rars_global_pointer;
        heap_base_ = std::max(rars_heap_base, page_ceiling(program.data_end));
    } else {
        const std::uint64_t margin = settings.forgives_near_misses ? Memory::page_bytes : 0;
        const auto after = [&](std::uint64_t end) { return margin > 0 ? page_ceiling(end + margin) : end; };
        stack_base_ = stack_end(program.width) - stack_bytes;
        regions = {{stack_base_, stack_end(program.width)},
                   {program.writable_base - margin, after(program.data_end)},
                   {data_base - margin, after(program.read_only_end), false}};
        state.registers[reg::sp] = stack_end(program.width) - Memory::page_bytes; // Linux puts the arguments above it
        heap_base_ = page_ceiling(program.data_end + margin);
        output_buffer_ = program.labels.at("quadc_output_buffer");
        output_state_ = program.labels.at("quadc_output_count");
    }
    heap_end_ = heap_base_;
    state.memory = Memory(std::move(regions), Memory::Alignment::Optional);
    for (const Program::Segment& segment : program.segments) {
        segment.data.copy_to(state.memory, segment.address);
    }
}

void System::set_register(Register number, std::uint64_t value) {
    if (number != reg::zero) {
        state_.registers[number] = program_.width == Width::Bits64 ? value : static_cast<std::uint32_t>(value);
    }
}

std::optional<int> System::call(Terminal& terminal, std::uint64_t steps) {
    const std::uint64_t number = state_.registers[reg::a7];
    const auto service = static_cast<Service>(number);
    const bool is_on_rars = program_.style == Style::Rars;
    if (service == Service::Exit || service == Service::ExitGroup) {
        return argument(0) % 256;
    }
    if (service == Service::ExitWithZero && is_on_rars) {
        return 0;
    }
    const bool is_for_file = is_on_rars && argument(0) > standard_error;
    if ((service == Service::Read || service == Service::Write) && !is_for_file) {
        set_register(reg::a0, service == Service::Read ? read(terminal) : write(terminal));
    } else if (is_on_rars) {
        call_on_rars(number, terminal, steps);
    } else {
        call_on_linux(number, steps);
    }
    return std::nullopt;
}

std::int64_t System::read(Terminal& terminal) {
    if (argument(0) != standard_input) {
        return bad_descriptor;
    }
    const std::string bytes = read_bytes(terminal, argument(2), settings_.reads_lines);
    state_.memory.store_bytes(argument(1), bytes);
    return std::ssize(bytes);
}

std::int64_t System::write(Terminal& terminal) {
    const std::uint64_t stream = argument(0);
    if (stream != standard_output && stream != standard_error) {
        return bad_descriptor;
    }
    const std::uint64_t shown = argument(1) == output_buffer_ ? std::exchange(bytes_shown_, 0) : 0;
    const std::string text = state_.memory.load_bytes(argument(1) + shown, argument(2) - std::min(shown, argument(2)));
    if (stream == standard_output) {
        terminal.write(text);
    } else {
        terminal.write_error(text);
    }
    return static_cast<std::int64_t>(argument(2));
}

void System::show_buffered_output(Terminal& terminal) {
    if (output_buffer_ == 0 || state_.memory.peek(output_state_ + 4) != 1) {
        return;
    }
    std::string text;
    const std::uint64_t count = state_.memory.peek(output_state_);
    for (; bytes_shown_ < count && count <= library_buffer_bytes; ++bytes_shown_) {
        text += static_cast<char>(state_.memory.peek(output_buffer_ + bytes_shown_));
    }
    if (!text.empty()) {
        terminal.write(text);
    }
}

void System::call_on_linux(std::uint64_t number, std::uint64_t steps) {
    constexpr std::uint64_t billion = 1'000'000'000;
    const auto service = static_cast<Service>(number);
    if (service == (program_.width == Width::Bits64 ? Service::ClockGettime : Service::ClockGettime64)) {
        state_.memory.store(argument(1), steps / billion);
        state_.memory.store(argument(1) + sizeof(std::uint64_t), steps % billion);
        set_register(reg::a0, 0);
    } else if (service == Service::Brk) {
        const bool can_move = argument(0) >= heap_base_ && argument(0) < stack_base_ - stack_gap;
        if (can_move && !state_.memory.contains(stack_base_ - stack_gap - 1)) {
            state_.memory.add_region({heap_base_, stack_base_ - stack_gap});
        }
        heap_end_ = can_move ? argument(0) : heap_end_;
        set_register(reg::a0, heap_end_);
    } else {
        throw Fault{messages::unsupported_service.with(
            number, "services of Linux but read, write, exit, brk and clock_gettime")};
    }
}

std::uint64_t System::read_csr(std::int32_t number, std::uint64_t steps) const {
    const std::int32_t counter = program_.width == Width::Bits32 ? number & ~csr::upper_half : number;
    if (counter >= csr::cycle && counter <= csr::instret) {
        return counter == number ? steps : steps >> 32;
    }
    switch (number) {
    case csr::fflags: return state_.float_flags;
    case csr::frm: return state_.rounding;
    case csr::fcsr: return state_.rounding << 5 | state_.float_flags;
    default: throw Fault{messages::unsupported.with(fmt::format("CSR {:#x}", number), messages::no_kernel.pattern)};
    }
}

void System::access_csr(const Instruction& instruction, std::uint64_t steps) {
    const Op op = instruction.op;
    const std::uint64_t old = read_csr(instruction.value, steps);
    const std::uint64_t given = op >= Op::Csrrwi ? instruction.rs1 : state_.registers[instruction.rs1];
    const bool replaces = op == Op::Csrrw || op == Op::Csrrwi;
    const std::uint64_t value = replaces ? given : op == Op::Csrrs || op == Op::Csrrsi ? old | given : old & ~given;
    if (instruction.value <= csr::fcsr) {
        state_.float_flags = instruction.value != csr::frm ? value % 32 : state_.float_flags;
        state_.rounding = instruction.value == csr::frm    ? value % 8
                          : instruction.value == csr::fcsr ? value / 32 % 8
                                                           : state_.rounding;
    } else if (replaces || instruction.rs1 != 0) {
        throw Fault{messages::read_only_csr.with(instruction.value)};
    }
    set_register(instruction.rd, old);
}

std::optional<std::string> System::stack_overflow() const {
    const std::uint64_t sp = state_.registers[reg::sp];
    const bool is_just_below = sp < stack_base_ && sp >= stack_base_ - stack_bytes;
    return is_just_below ? std::optional(messages::stack_overflow.with(stack_bytes >> 20)) : std::nullopt;
}

} // namespace quadc::machines::riscv
