// All that a simulated program sees of the world. `run` connects it to a console; the debugger, to its dialogue.
#pragma once

#include "support/console.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace quadc::machines {

class Terminal {
public:
    virtual ~Terminal() = default;

    /// The MiniMachine's IN and OUT. Gives nothing if no number comes next.
    virtual std::optional<std::int32_t> read_number() = 0;
    virtual void write_number(std::int32_t value) = 0;

    /// The next byte, or -1 at the end of input.
    virtual int read_byte() = 0;

    /// Takes the next byte if it is a line feed, as after a carriage return.
    virtual void skip_line_feed() = 0;

    virtual void write(std::string_view text) = 0;
};

class ConsoleTerminal final : public Terminal {
public:
    explicit ConsoleTerminal(Console& console) : console_(console) {}

    std::optional<std::int32_t> read_number() override { return console_.read_integer(); }
    void write_number(std::int32_t value) override { console_.write(std::to_string(value) + '\n'); }
    int read_byte() override { return console_.get(); }
    void write(std::string_view text) override { console_.write(text); }

    void skip_line_feed() override {
        if (console_.peek() == '\n') {
            console_.get();
        }
    }

private:
    Console& console_;
};

} // namespace quadc::machines
