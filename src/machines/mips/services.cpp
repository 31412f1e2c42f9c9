// MARS's system calls for the console, the heap, the time and random numbers. Reading a number takes a whole line.
#include "machines/mips/services.h"

#include "machines/common/services.h"
#include "machines/mips/dialect.h"
#include "machines/mips/literals.h"
#include "machines/mips/messages.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <chrono>

namespace quadc::machines::mips {
namespace {

/// MARS treats each byte as a Latin-1 character, and writes that in UTF-8.
void print_bytes(const State& state, Terminal& terminal, std::string_view bytes) {
    if (state.system != MipsSystem::Mars) {
        terminal.write(bytes);
        return;
    }
    std::string text;
    for (const unsigned char byte : bytes) {
        if (byte > INT8_MAX) {
            text += static_cast<char>(0xc0 | byte >> 6);
        }
        text += static_cast<char>(byte > INT8_MAX ? 0x80 | (byte & 0x3f) : byte);
    }
    terminal.write(text);
}

/// MARS itself reads a whole UTF-8 character, and stops at the end of input.
Word read_character(const State& state, Terminal& terminal) {
    const int first = terminal.read_byte();
    if (state.system != MipsSystem::Mars) {
        return first;
    }
    if (first < 0) {
        throw Fault{messages::input_ended.with(static_cast<Word>(Service::ReadChar))};
    }
    std::string bytes(1, static_cast<char>(first));
    for (int more = std::countl_one(static_cast<unsigned char>(first)) - 1; more > 0; --more) {
        bytes += static_cast<char>(terminal.read_byte());
    }
    return first_code_point(bytes).value_or(CodePoint{U'\ufffd', 1}).value;
}

void read_text(State& state, Terminal& terminal) {
    const Word buffer = state.registers[reg::a0];
    const std::int32_t room = as_signed(state.registers[reg::a1]);
    if (state.system != MipsSystem::Mars) {
        read_string(terminal, state.memory, buffer, room);
        return;
    }
    const std::optional<std::string> line = read_line(terminal);
    if (!line) {
        throw Fault{messages::input_ended.with(static_cast<Word>(Service::ReadString))};
    }
    if (room > 0) {
        state.memory.store_bytes(buffer, (narrowed(*line) + '\n').substr(0, room - 1) + '\0');
    }
}

Word extend_heap(State& state, Word bytes) {
    const std::uint64_t last_end =
        state.system == MipsSystem::Mars ? data_segment_base + mars_segment_bytes - 4 : heap_base + memory_bytes;
    const Word start = state.heap_end;
    if (std::uint64_t{start} + bytes > last_end) {
        throw Fault{messages::bad_sbrk.with(as_signed(bytes))};
    }
    state.heap_end = (start + bytes + 3) & ~Word{3};
    return start;
}

std::int64_t time_in_milliseconds(Terminal& terminal) {
    const auto read_clock = [](Host&) {
        const auto now = std::chrono::system_clock::now().time_since_epoch();
        return Reply{std::chrono::duration_cast<std::chrono::milliseconds>(now).count()};
    };
    return terminal.ask_host(read_clock).value;
}

/// Sleeping takes no time, but it moves the clock that the program reads.
void use_clock(Service service, State& state, Terminal& terminal) {
    Word& a0 = state.registers[reg::a0];
    if (service == Service::Time) {
        const std::int64_t now = time_in_milliseconds(terminal) + state.milliseconds_slept;
        a0 = static_cast<Word>(now);
        state.registers[reg::a1] = static_cast<Word>(now >> 32);
    } else if (as_signed(a0) >= 0) {
        state.milliseconds_slept += a0;
    } else {
        throw Fault{messages::bad_argument.with(static_cast<Word>(service), as_signed(a0))};
    }
}

/// $a0 names a generator.
void use_generator(Service service, State& state, Terminal& terminal) {
    Word& a0 = state.registers[reg::a0];
    const std::int32_t argument = as_signed(state.registers[reg::a1]);
    JavaRandom& generator = state.generators.named(a0, terminal);
    if (service == Service::RandomBelow && argument <= 0) {
        throw Fault{messages::bad_argument.with(static_cast<Word>(service), argument)};
    }
    switch (service) {
    case Service::RandomInt: a0 = generator.next_bits(32); break;
    case Service::RandomBelow: a0 = generator.next_below(argument); break;
    case Service::RandomFloat: state.floats[float_result] = std::bit_cast<Word>(generator.next_float()); break;
    case Service::RandomDouble: state.set_double(float_result, generator.next_double()); break;
    default: break;
    }
}

void perform_mars_service(Service service, State& state, Terminal& terminal) {
    Word& v0 = state.registers[reg::v0];
    const Word a0 = state.registers[reg::a0];
    switch (service) {
    case Service::PrintInt: terminal.write(std::to_string(as_signed(a0))); break;
    case Service::PrintUnsigned: terminal.write(std::to_string(a0)); break;
    case Service::PrintHex: terminal.write(fmt::format("{:#010x}", a0)); break;
    case Service::PrintBinary: terminal.write(fmt::format("{:032b}", a0)); break;
    case Service::PrintFloat: terminal.write(java_text(std::bit_cast<float>(state.floats[float_argument]))); break;
    case Service::PrintDouble: terminal.write(java_text(state.double_in(float_argument))); break;
    case Service::PrintChar: print_bytes(state, terminal, std::string(1, static_cast<char>(a0))); break;
    case Service::PrintString: print_bytes(state, terminal, state.memory.load_string(a0)); break;
    case Service::ReadInt: v0 = read_number_line<std::int32_t>(terminal, v0); break;
    case Service::ReadFloat:
        state.floats[float_result] = std::bit_cast<Word>(read_number_line<float>(terminal, v0));
        break;
    case Service::ReadDouble: state.set_double(float_result, read_number_line<double>(terminal, v0)); break;
    case Service::ReadChar: v0 = read_character(state, terminal); break;
    case Service::ReadString: read_text(state, terminal); break;
    case Service::Sbrk: v0 = extend_heap(state, a0); break;
    case Service::Time:
    case Service::Sleep: use_clock(service, state, terminal); break;
    case Service::SetSeed: state.generators.set_seed(a0, as_signed(state.registers[reg::a1])); break;
    case Service::RandomInt:
    case Service::RandomBelow:
    case Service::RandomFloat:
    case Service::RandomDouble: use_generator(service, state, terminal); break;
    case Service::Sound:
    case Service::SoundAndWait: throw Fault{messages::unsupported_service.with(v0, "sound")};
    default:
        if (service >= Service::FirstDialog && service <= Service::LastDialog) {
            throw Fault{messages::unsupported_service.with(v0, "dialogs")};
        }
        throw Fault{messages::unknown_service.with(as_signed(v0))};
    }
}

} // namespace

std::optional<int> perform_service(State& state, Terminal& terminal) {
    const auto service = static_cast<Service>(state.registers[reg::v0]);
    if (service == Service::Exit || service == Service::ExitWithStatus) {
        return service == Service::Exit ? 0 : state.registers[reg::a0] % 256;
    }
    if (service >= Service::Open && service <= Service::Close) {
        perform_file_service(service, state, terminal);
    } else if (state.is_spim()) {
        perform_spim_service(service, state, terminal);
    } else {
        perform_mars_service(service, state, terminal);
    }
    return std::nullopt;
}

} // namespace quadc::machines::mips
