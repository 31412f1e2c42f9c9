// The library of the generated programs, as the languages' definitions give it.
#include "judge/generate/streams.h"

#include "support/hex_float.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::judge::generate {

void Streams::supply_line(const std::string& text) {
    input_ += text + '\n';
    newline_is_unread_ = !reads_lines_;
}

int Streams::read_integer() {
    const int magnitude = random_.one_of({10, 10, 100, 1000, 1'000'000'000});
    const int value = random_.between(-magnitude, magnitude);
    supply_line(std::to_string(value));
    return value;
}

int Streams::read_character() {
    if (newline_is_unread_) {
        newline_is_unread_ = false;
        return '\n';
    }
    input_ += static_cast<char>(random_.between('a', 'z'));
    const char letter = input_.back();
    if (reads_lines_) {
        input_ += '\n';
        newline_is_unread_ = true;
    }
    return letter;
}

void Streams::read_line(std::span<double> buffer) {
    std::string line;
    for (int length = random_.between(1, static_cast<int>(buffer.size()) + 2); length > 0; --length) {
        line += static_cast<char>(random_.between('a', 'z'));
    }
    supply_line(line);
    line = (line + '\n').substr(0, buffer.size() - 1) + '\0';
    std::ranges::copy(line, buffer.begin());
}

float Streams::read_float() {
    const float value = static_cast<float>(random_.between(-4000, 4000)) / 16;
    supply_line(fmt::format("{:.4f}", value));
    return value;
}

int Streams::read_array(std::span<double> elements, bool of_floats) {
    const int count = random_.between(0, static_cast<int>(elements.size()));
    supply_line(std::to_string(count));
    for (double& element : elements.first(count)) {
        element = of_floats ? static_cast<double>(read_float()) : read_integer();
    }
    return count;
}

void Streams::write_number(double value, bool is_float) {
    output_ += is_float ? hex_float(value) : std::to_string(static_cast<int>(value));
}

void Streams::write_array(std::span<const double> elements, bool of_floats) {
    output_ += fmt::format("{}:", elements.size());
    for (const double element : elements) {
        output_ += ' ';
        write_number(element, of_floats);
    }
    output_ += '\n';
}

void Streams::write_formatted(std::string_view format, std::span<const double> arguments,
                              std::span<const double> memory) {
    auto argument = arguments.begin();
    for (std::size_t at = 0; at < format.size(); ++at) {
        if (format[at] != '%') {
            output_ += format[at];
        } else if (format[++at] == 'd') {
            write_number(*argument++, false);
        } else if (format[at] == 's') {
            for (auto cell = static_cast<std::size_t>(*argument++); memory[cell] != 0; ++cell) {
                output_ += static_cast<char>(memory[cell]);
            }
        } else {
            output_ += static_cast<char>(*argument++);
        }
    }
}

} // namespace quadc::judge::generate
