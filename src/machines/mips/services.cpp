// MARS's system calls for the console, the heap and leaving. As there, reading a number takes a whole line.
#include "machines/mips/machine.h"

#include "machines/common/services.h"
#include "machines/mips/messages.h"

#include <fmt/core.h>

#include <bit>

namespace quadc::machines::mips {
namespace {

enum class Service : Word {
    PrintInt = 1,
    PrintFloat = 2,
    PrintString = 4,
    ReadInt = 5,
    ReadFloat = 6,
    ReadString = 8,
    Sbrk = 9,
    Exit = 10,
    PrintChar = 11,
    ReadChar = 12,
    ExitWithStatus = 17,
    PrintHex = 34,
    PrintBinary = 35,
    PrintUnsigned = 36,
};

constexpr Register float_result = 0;
constexpr Register float_argument = 12;

Word extend_heap(State& state, Word bytes) {
    const Word start = state.heap_end;
    if (std::uint64_t{start} + bytes > heap_base + memory_bytes) {
        throw Fault{messages::bad_sbrk.with(as_signed(bytes))};
    }
    state.heap_end = (start + bytes + 3) & ~Word{3};
    return start;
}

} // namespace

std::optional<int> perform_service(State& state, Terminal& terminal) {
    Word& v0 = state.registers[reg::v0];
    const Word a0 = state.registers[reg::a0];
    const auto service = static_cast<Service>(v0);
    switch (service) {
    case Service::PrintInt: terminal.write(std::to_string(as_signed(a0))); break;
    case Service::PrintUnsigned: terminal.write(std::to_string(a0)); break;
    case Service::PrintHex: terminal.write(fmt::format("{:#010x}", a0)); break;
    case Service::PrintBinary: terminal.write(fmt::format("{:032b}", a0)); break;
    case Service::PrintFloat: terminal.write(java_text(std::bit_cast<float>(state.floats[float_argument]))); break;
    case Service::PrintChar: terminal.write(std::string(1, static_cast<char>(a0))); break;
    case Service::PrintString: terminal.write(state.memory.load_string(a0)); break;
    case Service::ReadInt: v0 = read_number_line<std::int32_t>(terminal, v0); break;
    case Service::ReadFloat:
        state.floats[float_result] = std::bit_cast<Word>(read_number_line<float>(terminal, v0));
        break;
    case Service::ReadChar: v0 = terminal.read_byte(); break;
    case Service::ReadString: read_string(terminal, state.memory, a0, as_signed(state.registers[reg::a1])); break;
    case Service::Sbrk: v0 = extend_heap(state, a0); break;
    case Service::Exit: return 0;
    case Service::ExitWithStatus: return a0 % 256;
    default: throw Fault{messages::unknown_service.with(as_signed(v0))};
    }
    return std::nullopt;
}

} // namespace quadc::machines::mips
