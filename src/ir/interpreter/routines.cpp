// Input, output and timers for interpreted programs, in the formats of the contest's library.
#include "ir/interpreter/routines.h"

#include <fmt/format.h>

#include <algorithm>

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

} // namespace

Word Routines::call(Routine routine, Word first, Word second) {
    switch (routine) {
    case Routine::GetInt:
    case Routine::Read: return read(Type::I32);
    case Routine::GetIntLine: {
        const Word value = read(Type::I32);
        console_.read_line();
        return value;
    }
    case Routine::GetChar: return console_.get();
    case Routine::GetFloat: return read(Type::F32);
    case Routine::GetArray: return read_array(Type::I32, first);
    case Routine::GetFloatArray: return read_array(Type::F32, first);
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

Word Routines::read(Type type) {
    if (type == Type::I32) {
        return console_.read_integer().value_or(0);
    }
    std::string word;
    for (console_.skip_blanks(); console_.peek() > ' ';) {
        word += static_cast<char>(console_.get());
    }
    return std::bit_cast<Word>(std::strtof(word.c_str(), nullptr));
}

void Routines::write(Type type, Word value) {
    if (type == Type::I32) {
        console_.write_integer(static_cast<std::int32_t>(value));
    } else {
        console_.write(fmt::format("{:a}", widened(value)));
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
