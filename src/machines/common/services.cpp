// Reads lines and prints numbers as the Java simulators do.
#include "machines/common/services.h"

#include "machines/common/messages.h"
#include "support/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace quadc::machines {
namespace {

template <typename Real>
std::string real_in_java_notation(Real value) {
    if (!std::isfinite(value)) {
        return std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
    }
    const bool is_plain = value == 0 || (std::abs(value) >= Real(1e-3) && std::abs(value) < Real(1e7));
    std::array<char, 32> buffer{};
    std::to_chars(buffer.data(), buffer.data() + buffer.size() - 1, value,
                  is_plain ? std::chars_format::fixed : std::chars_format::scientific);
    const std::vector<std::string_view> parts = split(buffer.data(), 'e');
    const std::string digits = std::string(parts[0]) + (parts[0].find('.') == std::string_view::npos ? ".0" : "");
    return is_plain ? digits : fmt::format("{}E{}", digits, std::stoi(std::string(parts[1])));
}

} // namespace

std::string java_text(float value) {
    return real_in_java_notation(value);
}

std::string java_text(double value) {
    return real_in_java_notation(value);
}

std::optional<std::string> read_line(Terminal& terminal) {
    std::string line;
    int byte = terminal.read_byte();
    if (byte < 0) {
        return std::nullopt;
    }
    for (; byte >= 0 && byte != '\n' && byte != '\r'; byte = terminal.read_byte()) {
        line += static_cast<char>(byte);
    }
    if (byte == '\r') {
        terminal.skip_line_feed();
    }
    return line;
}

template <typename Number>
Number read_number_line(Terminal& terminal, std::uint64_t service) {
    const std::optional<std::string> line = read_line(terminal);
    if (!line) {
        throw Fault{messages::no_input.with(service)};
    }
    std::string_view text = trimmed(*line);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    const std::optional<Number> number = number_in<Number>(text);
    if (!number) {
        throw Fault{messages::bad_input.with(service, c_quoted(line->substr(0, 40)))};
    }
    return *number;
}

template std::int32_t read_number_line(Terminal&, std::uint64_t);
template float read_number_line(Terminal&, std::uint64_t);
template double read_number_line(Terminal&, std::uint64_t);

void read_string(Terminal& terminal, Memory& memory, std::uint64_t buffer, std::int32_t room) {
    std::string line = read_line(terminal).value_or("") + '\n';
    if (room > 0) {
        line.resize(std::min<std::size_t>(line.size(), room - 1));
        memory.store_bytes(buffer, line + '\0');
    }
}

} // namespace quadc::machines
