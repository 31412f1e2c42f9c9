// Input, output and timers for interpreted programs, in the formats of the contest's library.
#include "ir/interpreter/routines.h"

#include "support/hex_float.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace quadc::ir::interpreter {
namespace {

std::string duration_text(std::chrono::steady_clock::duration elapsed) {
    const std::chrono::hh_mm_ss parts(std::chrono::duration_cast<std::chrono::microseconds>(elapsed));
    return fmt::format("{}H-{}M-{}S-{}us", parts.hours().count(), parts.minutes().count(), parts.seconds().count(),
                       parts.subseconds().count());
}

double widened(Word bits) {
    return std::bit_cast<float>(bits);
}

/// Takes the characters of a float, as scanf does. The character after them stays unread.
std::string take_float_text(Console& console) {
    std::string text;
    const auto take_one = [&](std::string_view lower_case_choices) {
        const auto next = static_cast<char>(std::tolower(console.peek()));
        const bool is_there = lower_case_choices.find(next) != std::string_view::npos;
        if (is_there) {
            text += static_cast<char>(console.get());
        }
        return is_there;
    };
    const auto take_all = [&](std::string_view lower_case_choices) {
        while (take_one(lower_case_choices)) {
        }
    };
    take_one("+-");
    if (take_one("in")) { // "inf", "infinity" or "nan"
        take_all("abcdefghijklmnopqrstuvwxyz");
        return text;
    }
    const bool is_hexadecimal = take_one("0") && take_one("x");
    const std::string_view digits = is_hexadecimal ? "0123456789abcdef" : "0123456789";
    take_all(digits);
    if (take_one(".")) {
        take_all(digits);
    }
    if (take_one(is_hexadecimal ? "p" : "e")) {
        take_one("+-");
        take_all("0123456789");
    }
    return text;
}

} // namespace

Word Routines::call(Routine routine, Word first, Word second) {
    switch (routine) {
    case Routine::GetInt:
    case Routine::Read: return read(Type::I32);
    case Routine::GetIntLine: return read_line_of_integer();
    case Routine::GetChar: return console_.get();
    case Routine::GetFloat: return read(Type::F32);
    case Routine::GetArray: return read_array(Type::I32, first);
    case Routine::GetFloatArray: return read_array(Type::F32, first);
    case Routine::GetLine: read_line(first, static_cast<std::int32_t>(second)); break;
    case Routine::PutInt: write(Type::I32, first); break;
    case Routine::PutChar: console_.write(std::string(1, static_cast<char>(first))); break;
    case Routine::PutString: write_string(first); break;
    case Routine::PutFloat: write(Type::F32, first); break;
    case Routine::PutFixed: console_.write(fmt::format("{:.{}f}", widened(first), std::min<Word>(second, 999))); break;
    case Routine::PutArray: write_array(Type::I32, first, second); break;
    case Routine::PutFloatArray: write_array(Type::F32, first, second); break;
    case Routine::StartTime:
        timer_line_ = first;
        timer_start_ = Clock::now();
        break;
    case Routine::StopTime: stop_timer(first); break;
    case Routine::Write:
        write(Type::I32, first);
        console_.write("\n");
        break;
    }
    return 0;
}

void Routines::expect_of_input(bool holds, std::string_view fault) const {
    if (checks_input_ && !holds) {
        throw Fault{.text = std::string(fault), .lacks_input = true};
    }
}

Word Routines::read(Type type) {
    constexpr std::string_view no_number = "this reads a number, but none comes next in the input";
    if (type == Type::I32) {
        console_.skip_blanks();
        if (checks_signs_ && console_.peek() == '+') {
            throw Fault{"the next number in the input begins with '+', which the course's library cannot read"};
        }
        const std::optional<std::int32_t> number = console_.read_integer();
        expect_of_input(number.has_value(), no_number);
        return number.value_or(0);
    }
    console_.skip_blanks();
    const std::string word = take_float_text(console_);
    char* end = nullptr;
    const float number = std::strtof(word.c_str(), &end);
    expect_of_input(end != word.c_str(), no_number);
    return std::bit_cast<Word>(number);
}

/// MARS refuses an empty line, or one with more than the number, where the C library passes over both.
Word Routines::read_line_of_integer() {
    constexpr std::string_view not_alone = "this reads a line that must hold just a number, but the input's does not";
    while (console_.peek() == ' ' || console_.peek() == '\t' || console_.peek() == '\r') {
        console_.get();
    }
    expect_of_input(console_.peek() != '\n', not_alone);
    const Word number = read(Type::I32);
    expect_of_input(trimmed(console_.read_line().value_or("")).empty(), not_alone);
    return number;
}

/// A line ends at LF, CR LF, CR or the end of input.
void Routines::read_line(Word address, std::int32_t room) {
    expect_of_input(console_.peek() >= 0, "this reads a line, but the input has ended");
    std::string line;
    int next = console_.get();
    for (; next >= 0 && next != '\n' && next != '\r'; next = console_.get()) {
        line += static_cast<char>(next);
    }
    if (next == '\r' && console_.peek() == '\n') {
        console_.get();
    }
    if (room > 0) {
        for (const char byte : (line + '\n').substr(0, room - 1) + '\0') {
            memory_.store(Type::I8, address++, static_cast<unsigned char>(byte));
        }
    }
}

void Routines::write(Type type, Word value) {
    if (type == Type::I32) {
        if (checks_signs_ && static_cast<std::int32_t>(value) == INT32_MIN) {
            throw Fault{"this prints -2147483648, which the course's library prints wrongly"};
        }
        console_.write_integer(static_cast<std::int32_t>(value));
    } else {
        console_.write(hex_float(widened(value)));
    }
}

Word Routines::read_array(Type element, Word address) {
    const auto count = static_cast<std::int32_t>(read(Type::I32));
    for (std::int32_t index = 0; index < count; ++index) {
        memory_.store(element, address + index * size_of(element), read(element));
    }
    return count;
}

void Routines::write_array(Type element, Word count, Word address) {
    write(Type::I32, count);
    console_.write(":");
    for (std::int32_t index = 0; index < static_cast<std::int32_t>(count); ++index) {
        console_.write(" ");
        write(element, memory_.load(element, address + index * size_of(element)));
    }
    console_.write("\n");
}

void Routines::write_string(Word address) {
    std::string text;
    while (const Word byte = memory_.load(Type::I8, address++)) {
        text += static_cast<char>(byte);
    }
    console_.write(text);
}

void Routines::stop_timer(Word line) {
    const Clock::duration elapsed = Clock::now() - timer_start_;
    timer_total_ += elapsed;
    timer_lines_ += fmt::format("Timer@{:04}-{:04}: {}\n", timer_line_, line, duration_text(elapsed));
}

std::string Routines::timer_report() const {
    return timer_lines_.empty() ? "" : fmt::format("{}TOTAL: {}\n", timer_lines_, duration_text(timer_total_));
}

} // namespace quadc::ir::interpreter
