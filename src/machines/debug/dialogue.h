// The input and output that the debugger shares with the debugged program. Everything that the program reads is
// recorded, so that the debugger can step backwards by running it again without output.
#pragma once

#include "machines/terminal.h"

#include <functional>
#include <vector>

namespace quadc::machines::debug {

/// The person at the other end: a terminal, a pipe or a test.
struct User {
    /// Shows a prompt and reads a line. Gives nothing at the end of input.
    std::function<std::optional<std::string>(const std::string& prompt)> ask;
    std::function<void(std::string_view text)> tell;
};

class Dialogue final : public Terminal {
public:
    /// The program reads `input` if that is given, and otherwise asks the user.
    Dialogue(User user, std::optional<std::string> input);

    /// Both start on a fresh line, wherever the program's output has stopped.
    std::optional<std::string> ask(const std::string& prompt);
    void say(std::string_view line);

    /// The program is about to start again. After `rewind` it reads the recorded input, and after `forget` new input.
    void rewind() { next_reading_ = next_reply_ = 0; }
    void forget();
    void set_silent(bool is_silent) { is_silent_ = is_silent; }

    std::optional<std::int32_t> read_number() override;
    void write_number(std::int32_t value) override;
    int read_byte() override;
    void skip_line_feed() override;
    void write(std::string_view text) override;
    Reply ask_host(const std::function<Reply(Host& host)>& request) override;

private:
    void finish_line();
    std::optional<std::int32_t> ask_for_number();
    int ask_for_byte();

    User user_;
    std::optional<std::string> input_;
    Console unread_; ///< the rest of `input_`, or of the line that the user typed last
    std::vector<std::optional<std::int32_t>> readings_;
    std::size_t next_reading_ = 0;
    Host host_{true};
    std::vector<Reply> replies_;
    std::size_t next_reply_ = 0;
    bool is_silent_ = false;
    bool is_mid_line_ = false;
};

} // namespace quadc::machines::debug
