// SPIM's system calls for the console and the heap. It reads and prints as C does, so bad input gives 0 and no fault.
#include "machines/mips/services.h"

#include "machines/common/services.h"
#include "machines/mips/dialect.h"
#include "machines/mips/messages.h"

#include <fmt/format.h>

#include <bit>
#include <cstdlib>

namespace quadc::machines::mips {
namespace {

/// The room that SPIM has for a line with a number.
constexpr std::int32_t number_line_bytes = 256;

/// Like C's fgets, this leaves the rest of a long line for the next read. `room` is positive.
std::string read_at_most(Terminal& terminal, std::int32_t room) {
    return read_bytes(terminal, room - 1, true);
}

Word extend_data_segment(State& state, Word bytes) {
    const Word start = state.heap_end;
    const std::uint64_t end = (std::uint64_t{start} + bytes + 3) / 4 * 4;
    if (end > data_segment_base + spim_most_data_bytes) {
        throw Fault{messages::bad_sbrk.with(as_signed(bytes))};
    }
    state.heap_end = static_cast<Word>(end);
    state.memory.enlarge_region(data_region, {data_segment_base, end});
    return start;
}

} // namespace

void perform_spim_service(Service service, State& state, Terminal& terminal) {
    Word& v0 = state.registers[reg::v0];
    const Word a0 = state.registers[reg::a0];
    const std::int32_t a1 = as_signed(state.registers[reg::a1]);
    const auto read_real = [&] { return std::strtod(read_at_most(terminal, number_line_bytes).c_str(), nullptr); };
    switch (service) {
    case Service::PrintInt: terminal.write(std::to_string(as_signed(a0))); break;
    case Service::PrintFloat:
        terminal.write(fmt::format("{:.8f}", double{std::bit_cast<float>(state.floats[float_argument])}));
        break;
    case Service::PrintDouble: terminal.write(fmt::format("{:.18g}", state.double_in(float_argument))); break;
    case Service::PrintString: terminal.write(state.memory.load_string(a0)); break;
    case Service::PrintChar: terminal.write(std::string(1, static_cast<char>(a0))); break;
    case Service::ReadInt:
        v0 = static_cast<Word>(std::strtoll(read_at_most(terminal, number_line_bytes).c_str(), nullptr, 10));
        break;
    case Service::ReadFloat: state.floats[float_result] = std::bit_cast<Word>(static_cast<float>(read_real())); break;
    case Service::ReadDouble: state.set_double(float_result, read_real()); break;
    case Service::ReadString: state.memory.store_bytes(a0, a1 > 0 ? read_at_most(terminal, a1) + '\0' : ""); break;
    case Service::ReadChar: {
        const int byte = terminal.read_byte();
        v0 = byte <= 0 ? '\n' : Word(int{static_cast<std::int8_t>(byte)});
        break;
    }
    case Service::Sbrk: v0 = extend_data_segment(state, a0); break;
    default: throw Fault{messages::no_spim_service.with(as_signed(v0))};
    }
}

} // namespace quadc::machines::mips
