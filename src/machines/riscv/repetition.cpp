// Treats each `.rept` and its `.endr` as a loop over the stored lines.
#include "machines/riscv/repetition.h"

#include "machines/riscv/messages.h"
#include "riscv.tab.h"

#include <utility>

namespace quadc::machines::riscv {
namespace {

constexpr std::uint64_t most_repeated_tokens = 1 << 24;

} // namespace

Token Repeater::next() {
    if (line_ == lines_.size()) {
        read_lines();
    }
    const std::vector<Token>& tokens = lines_[line_].tokens;
    const Token token = tokens[token_++];
    if (token_ == tokens.size()) {
        finish_line();
    }
    return token;
}

/// A `.rept` or `.endr` in any other form is left for the assembler to refuse.
Repeater::Line Repeater::read_line(bool is_in_repetition) {
    using Terminal = Parser::token;
    Line line;
    std::vector<Token>& tokens = line.tokens;
    std::size_t statement = 0; // where it begins, after the labels
    do {
        tokens.push_back(scan_());
        statement += tokens.size() == statement + 2 && tokens.back().kind == Terminal::TOKEN_COLON ? 2 : 0;
    } while (tokens.back().kind != Terminal::TOKEN_NEWLINE && tokens.back().kind != Terminal::TOKEN_END);
    if (tokens.back().kind == Terminal::TOKEN_END && !std::exchange(has_ended_, true)) {
        tokens.back().kind = Terminal::TOKEN_NEWLINE;
    }

    const Token first = tokens[statement];
    const std::size_t length = tokens.size() - statement - 1;
    line.place = first.range;
    if (first.text == ".rept" && length == 2 && tokens[statement + 1].kind == Terminal::TOKEN_INTEGER) {
        line.kind = Line::Kind::Begin;
        line.count = tokens[statement + 1].value;
    } else if (first.text == ".endr" && length == 1 && is_in_repetition) {
        line.kind = Line::Kind::End;
    }
    if (line.kind != Line::Kind::Plain) {
        tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(statement), tokens.end() - 1);
    }
    return line;
}

void Repeater::read_lines() {
    lines_.clear();
    line_ = 0;
    std::vector<std::size_t> open;
    do {
        const std::size_t index = lines_.size();
        lines_.push_back(read_line(!open.empty()));
        if (lines_[index].kind == Line::Kind::Begin) {
            open.push_back(index);
        } else if (lines_[index].kind == Line::Kind::End) {
            lines_[index].partner = open.back();
            lines_[open.back()].partner = index;
            open.pop_back();
        }
    } while (!open.empty() && !has_ended_);
    for (const std::size_t index : open) {
        diagnostics_.error(lines_[index].place, messages::open_repetition);
        lines_[index].kind = Line::Kind::Plain;
    }
}

/// Chooses the line that comes next. After an error nothing is repeated, so that it is reported only once.
void Repeater::finish_line() {
    Line& line = lines_[line_++];
    token_ = 0;
    tokens_repeated_ += lines_.size() > 1 ? line.tokens.size() : 0;
    if (line.kind == Line::Kind::Begin) {
        line.rounds = line.count;
        line_ = line.count == 0 ? line.partner + 1 : line_;
    } else if (line.kind == Line::Kind::End && --lines_[line.partner].rounds > 0 && !diagnostics_.has_errors()) {
        line_ = line.partner + 1;
        if (tokens_repeated_ > most_repeated_tokens) {
            diagnostics_.error(lines_[line.partner].place, messages::too_much_repetition, most_repeated_tokens);
        }
    }
}

} // namespace quadc::machines::riscv
