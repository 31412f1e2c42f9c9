// Buffered input and output for interpreted and simulated programs.
#include "support/console.h"

#include "support/files.h"
#include "support/input.h"
#include "support/text.h"

namespace quadc {
namespace {

constexpr std::size_t console_buffer_bytes = 1 << 14;

} // namespace

int Console::get() {
    const int byte = peek();
    next_ += byte >= 0 ? 1 : 0;
    return byte;
}

void Console::skip_blanks() {
    while (peek() >= 0 && peek() <= ' ') {
        get();
    }
}

std::optional<std::int32_t> Console::read_integer() {
    skip_blanks();
    const bool is_negative = peek() == '-';
    if (is_negative || peek() == '+') {
        get();
    }
    if (!is_digit(static_cast<char>(peek()))) {
        return std::nullopt;
    }
    std::uint32_t value = 0;
    while (is_digit(static_cast<char>(peek()))) {
        value = value * 10 + (get() - '0');
    }
    return static_cast<std::int32_t>(is_negative ? 0 - value : value);
}

std::optional<std::string> Console::read_line() {
    if (peek() < 0) {
        return std::nullopt;
    }
    std::string line;
    for (int byte = get(); byte >= 0 && byte != '\n'; byte = get()) {
        line += static_cast<char>(byte);
    }
    return line;
}

void Console::write(std::string_view text) {
    output_ += text;
    if (output_.size() >= console_buffer_bytes) {
        flush();
    }
}

void Console::flush() {
    if (is_attached_ && !output_.empty()) {
        write_file("-", output_);
        output_.clear();
    }
}

bool Console::refill() {
    if (!is_attached_) {
        return false;
    }
    flush();
    input_ = read_input_piece(input_.empty());
    next_ = 0;
    return !input_.empty();
}

} // namespace quadc
