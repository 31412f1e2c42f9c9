// The input and output of a simulated program. `run` connects it to a console, and the debugger to its dialogue.
#pragma once

#include "machines/common/host.h"
#include "support/console.h"
#include "support/files.h"

#include <cstdint>
#include <functional>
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

    /// For the standard error stream.
    virtual void write_error(std::string_view text) { write(text); }

    /// Does something that depends on the outside world or changes it, such as reading the clock or writing a file.
    /// When the debugger runs a program again, it gives the same reply without doing it again.
    virtual Reply ask_host(const std::function<Reply(Host& host)>& request) = 0;
};

class ConsoleTerminal final : public Terminal {
public:
    /// The program's standard error is dropped unless `shows_errors` is set.
    explicit ConsoleTerminal(Console& console, bool shows_errors = false, bool may_open_files = false)
        : console_(console), shows_errors_(shows_errors), host_(may_open_files) {}

    std::optional<std::int32_t> read_number() override { return console_.read_integer(); }
    void write_number(std::int32_t value) override { console_.write(std::to_string(value) + '\n'); }
    Reply ask_host(const std::function<Reply(Host& host)>& request) override { return request(host_); }
    int read_byte() override { return console_.get(); }
    void write(std::string_view text) override { console_.write(text); }

    void skip_line_feed() override {
        if (console_.peek() == '\n') {
            console_.get();
        }
    }

    void write_error(std::string_view text) override {
        if (shows_errors_) {
            console_.flush();
            quadc::write_error(text);
        }
    }

private:
    Console& console_;
    bool shows_errors_;
    Host host_;
};

} // namespace quadc::machines
