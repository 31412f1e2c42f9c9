// The input and output of a random program while it is interpreted. Each input value is chosen when it is read.
#pragma once

#include "judge/generate/random.h"

#include <span>
#include <string>
#include <string_view>

namespace quadc::judge::generate {

class Streams {
public:
    /// `reads_lines` is for BUAA's getint, which takes the newline after its number too. Each character that is read
    /// then has a line to itself.
    Streams(std::uint64_t seed, bool reads_lines) : random_(seed), reads_lines_(reads_lines) {}

    int read_integer();
    int read_character();
    float read_float();

    /// As getarray and getfarray: fills some of the elements, and returns how many.
    int read_array(std::span<double> elements, bool of_floats);

    /// As BUAA's get_string: consumes a whole line, and stores as much of it as fits before a zero.
    void read_line(std::span<double> buffer);

    void write_number(double value, bool is_float);
    void write_array(std::span<const double> elements, bool of_floats);

    /// The argument of %s is an index into `memory`.
    void write_formatted(std::string_view format, std::span<const double> arguments,
                         std::span<const double> memory = {});

    std::string input() const { return input_.empty() || input_.back() == '\n' ? input_ : input_ + '\n'; }
    const std::string& output() const { return output_; }

private:
    void supply_line(const std::string& text);

    Random random_;
    bool reads_lines_;
    bool newline_is_unread_ = false;
    std::string input_;
    std::string output_;
};

} // namespace quadc::judge::generate
