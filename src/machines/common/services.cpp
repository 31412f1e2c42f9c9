// Reads lines and prints numbers as the Java simulators do.
#include "machines/common/services.h"

#include "machines/common/messages.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <type_traits>

namespace quadc::machines {
namespace {

/// Java 17 prints a large whole number from its digits, of which it drops only those that are surely meaningless.
template <typename Real>
std::string whole_in_java_notation(Real value) {
    const int spare_bits = std::ilogb(value) - std::numeric_limits<Real>::digits - 1;
    const auto unit = static_cast<std::uint64_t>(std::pow(10.0, std::floor(std::max(spare_bits, 0) * std::log10(2.0))));
    const std::string digits = std::to_string((static_cast<std::uint64_t>(std::abs(value)) + unit / 2) / unit * unit);
    const std::size_t length = std::max<std::size_t>(digits.find_last_not_of('0'), 1);
    return fmt::format("{}{}.{}E{}", value < 0 ? "-" : "", digits[0], digits.substr(1, length), digits.size() - 1);
}

template <typename Real>
std::string real_in_java_notation(Real value) {
    if (!std::isfinite(value)) {
        return std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
    }
    const bool is_plain = value == 0 || (std::abs(value) >= Real(1e-3) && std::abs(value) < Real(1e7));
    if (!is_plain && value == std::trunc(value) && std::abs(value) < Real(0x1p63)) {
        return whole_in_java_notation(value);
    }
    std::array<char, 32> buffer{};
    char* const last = buffer.data() + buffer.size() - 1;
    std::to_chars(buffer.data(), last, value, is_plain ? std::chars_format::fixed : std::chars_format::scientific);
    if (std::string_view(buffer.data()).find('.') == std::string_view::npos) {
        std::to_chars(buffer.data(), last, value, is_plain ? std::chars_format::fixed : std::chars_format::scientific,
                      1);
    }
    const std::vector<std::string_view> parts = split(buffer.data(), 'e');
    return is_plain ? buffer.data() : fmt::format("{}E{}", parts[0], std::stoi(std::string(parts[1])));
}

} // namespace

std::string java_text(float value) {
    return real_in_java_notation(value);
}

std::string java_text(double value) {
    return real_in_java_notation(value);
}

template <typename Real>
std::optional<Real> java_real(std::string_view text) {
    const std::string_view magnitude = text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    const bool is_word = magnitude == "NaN" || magnitude == "Infinity";
    const bool is_hexadecimal = magnitude.starts_with("0x") || magnitude.starts_with("0X");
    if (magnitude.empty() || !(is_word || is_digit(magnitude[0]) || magnitude[0] == '.') ||
        (is_hexadecimal && magnitude.find_first_of("pP") == std::string_view::npos)) {
        return std::nullopt;
    }
    const std::string whole(text);
    char* end = nullptr;
    const Real value =
        std::is_same_v<Real, float> ? std::strtof(whole.c_str(), &end) : std::strtod(whole.c_str(), &end);
    const std::string_view suffix = text.substr(end - whole.c_str());
    const bool is_whole = suffix.empty() || (end != whole.c_str() && is_listed("f F d D", suffix));
    return is_whole ? std::optional(value) : std::nullopt;
}

template std::optional<float> java_real(std::string_view);
template std::optional<double> java_real(std::string_view);

std::string read_bytes(Terminal& terminal, std::uint64_t most, bool stops_after_line) {
    std::string bytes;
    while (bytes.size() < most && !(stops_after_line && bytes.ends_with('\n'))) {
        const int byte = terminal.read_byte();
        if (byte < 0) {
            break;
        }
        bytes += static_cast<char>(byte);
    }
    return bytes;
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
    const std::string_view text = trimmed(*line);
    std::optional<Number> number;
    if constexpr (std::is_integral_v<Number>) {
        number = number_in<Number>(text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0));
    } else {
        number = java_real<Number>(text);
    }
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

JavaRandom& RandomGenerators::named(std::uint64_t name, Terminal& terminal) {
    if (!generators_.contains(name)) {
        const auto now = [](Host&) { return Reply{std::chrono::system_clock::now().time_since_epoch().count()}; };
        set_seed(name, terminal.ask_host(now).value);
    }
    return generators_.at(name);
}

} // namespace quadc::machines
