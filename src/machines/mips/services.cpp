// MARS's system calls for the console, the heap and leaving. As there, reading a number takes a whole line.
#include "machines/mips/machine.h"

#include "machines/mips/messages.h"
#include "support/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>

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

/// As Java prints it: the fewest digits that read back, with an exponent only below 0.001 and from 10,000,000.
std::string java_text(float value) {
    if (!std::isfinite(value)) {
        return std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
    }
    const bool is_plain = value == 0 || (std::abs(value) >= 1e-3F && std::abs(value) < 1e7F);
    std::array<char, 32> buffer{};
    std::to_chars(buffer.data(), buffer.data() + buffer.size() - 1, value,
                  is_plain ? std::chars_format::fixed : std::chars_format::scientific);
    const std::vector<std::string_view> parts = split(buffer.data(), 'e');
    const std::string digits = std::string(parts[0]) + (parts[0].find('.') == std::string_view::npos ? ".0" : "");
    return is_plain ? digits : fmt::format("{}E{}", digits, std::stoi(std::string(parts[1])));
}

/// The next line without its end, or nothing at the end of input.
std::optional<std::string> read_line(Terminal& terminal) {
    std::string line;
    int byte = terminal.read_byte();
    if (byte < 0) {
        return std::nullopt;
    }
    for (; byte >= 0 && byte != '\n'; byte = terminal.read_byte()) {
        line += static_cast<char>(byte);
    }
    if (line.ends_with('\r')) {
        line.pop_back();
    }
    return line;
}

template <typename Number>
Word read_number(Service service, Terminal& terminal) {
    const std::optional<std::string> line = read_line(terminal);
    if (!line) {
        throw Fault{messages::no_input.with(static_cast<Word>(service))};
    }
    std::string_view text = trimmed(*line);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    const std::optional<Number> number = number_in<Number>(text);
    if (!number) {
        throw Fault{messages::bad_input.with(static_cast<Word>(service), c_quoted(line->substr(0, 40)))};
    }
    return std::bit_cast<Word>(*number);
}

/// As C's fgets, except that the rest of a long line is lost.
void read_string(State& state, Terminal& terminal) {
    const std::int32_t room = as_signed(state.registers[reg::a1]);
    std::string line = read_line(terminal).value_or("") + '\n';
    if (room > 0) {
        line.resize(std::min<std::size_t>(line.size(), room - 1));
        state.memory.store_bytes(state.registers[reg::a0], line + '\0');
    }
}

std::string string_at(Word address, Memory& memory) {
    std::string text;
    while (const char byte = memory.load<char>(address++)) {
        text += byte;
    }
    return text;
}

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
    case Service::PrintString: terminal.write(string_at(a0, state.memory)); break;
    case Service::ReadInt: v0 = read_number<std::int32_t>(service, terminal); break;
    case Service::ReadFloat: state.floats[float_result] = read_number<float>(service, terminal); break;
    case Service::ReadChar: v0 = terminal.read_byte(); break;
    case Service::ReadString: read_string(state, terminal); break;
    case Service::Sbrk: v0 = extend_heap(state, a0); break;
    case Service::Exit: return 0;
    case Service::ExitWithStatus: return a0 % 256;
    default: throw Fault{messages::unknown_service.with(as_signed(v0))};
    }
    return std::nullopt;
}

} // namespace quadc::machines::mips
