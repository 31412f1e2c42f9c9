// The debugged program's input and output, in the words of the original TM simulator.
#include "machines/debug/dialogue.h"

namespace quadc::machines::debug {

Dialogue::Dialogue(User user, std::optional<std::string> input)
    : user_(std::move(user)), input_(std::move(input)), unread_(input_.value_or("")) {}

void Dialogue::finish_line() {
    if (is_mid_line_) {
        write("\n");
    }
}

std::optional<std::string> Dialogue::ask(const std::string& prompt) {
    finish_line();
    return user_.ask(prompt);
}

void Dialogue::say(std::string_view line) {
    finish_line();
    write(line);
    finish_line();
}

void Dialogue::forget() {
    readings_.clear();
    replies_.clear();
    host_.close_all();
    rewind();
    unread_ = Console(input_.value_or(""));
}

std::optional<std::int32_t> Dialogue::read_number() {
    if (next_reading_ == readings_.size()) {
        readings_.push_back(input_ ? unread_.read_integer() : ask_for_number());
    }
    return readings_[next_reading_++];
}

int Dialogue::read_byte() {
    if (next_reading_ == readings_.size()) {
        readings_.emplace_back(input_ || unread_.peek() >= 0 ? unread_.get() : ask_for_byte());
    }
    return readings_[next_reading_++].value_or(-1);
}

/// It counts as a reading, so that a replay does not skip a second one.
void Dialogue::skip_line_feed() {
    if (next_reading_ == readings_.size()) {
        readings_.emplace_back(unread_.peek() == '\n' ? unread_.get() : 0);
    }
    ++next_reading_;
}

Reply Dialogue::ask_host(const std::function<Reply(Host& host)>& request) {
    if (next_reply_ == replies_.size()) {
        replies_.push_back(request(host_));
    }
    return replies_[next_reply_++];
}

std::optional<std::int32_t> Dialogue::ask_for_number() {
    while (const std::optional<std::string> line = ask("Enter value for IN instruction: ")) {
        if (const std::optional<std::int32_t> number = Console(*line).read_integer()) {
            return number;
        }
        say("Illegal value");
    }
    return std::nullopt;
}

int Dialogue::ask_for_byte() {
    const std::optional<std::string> line = ask("Enter a line of input: ");
    unread_ = Console(line ? *line + '\n' : "");
    return unread_.get();
}

void Dialogue::write_number(std::int32_t value) {
    say("OUT instruction prints: " + std::to_string(value));
}

void Dialogue::write(std::string_view text) {
    if (!is_silent_ && !text.empty()) {
        user_.tell(text);
        is_mid_line_ = text.back() != '\n';
    }
}

} // namespace quadc::machines::debug
