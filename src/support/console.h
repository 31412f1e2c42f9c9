// The standard input and output of a program that runs inside quadc, in the interpreter or a simulator.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace quadc {

class Console {
public:
    /// Uses quadc's own streams. Output is flushed before the program waits for input.
    Console() = default;

    /// Reads the given text, and keeps what is written for `output`.
    explicit Console(std::string input) : is_attached_(false), input_(std::move(input)) {}

    /// The next byte, or -1 at the end of input.
    int peek() { return next_ < input_.size() || refill() ? static_cast<unsigned char>(input_[next_]) : -1; }
    int get();
    void skip_blanks();

    /// Skips white space and reads an optionally signed decimal, modulo 2^32. Gives nothing if no digit follows.
    std::optional<std::int32_t> read_integer();

    /// Reads through the next newline, and returns what came before it. Gives nothing at the end of input.
    std::optional<std::string> read_line();

    void write(std::string_view text);
    void write_integer(std::int32_t value) { write(std::to_string(value)); }

    /// Call when the program stops. Throws UsageError if the output cannot be written.
    void flush();

    const std::string& output() const { return output_; }

private:
    bool refill();

    bool is_attached_ = true;
    std::string input_;
    std::size_t next_ = 0;
    std::string output_;
};

} // namespace quadc
