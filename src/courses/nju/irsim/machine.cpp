// Each call gets room for all its function's variables, just above its caller's. That room is not cleared.
#include "courses/nju/irsim/machine.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::courses::nju::irsim {
namespace {

constexpr std::int64_t memory_words = memory_bytes / word_bytes;

struct Fault {
    std::string message;
};

/// Reads byte by byte, because the number may have any length.
Number read_number(machines::Terminal& terminal) {
    constexpr std::size_t most_digits = 1000;
    int byte = terminal.read_byte();
    while (byte >= 0 && is_blank(static_cast<char>(byte))) {
        byte = terminal.read_byte();
    }
    std::string word;
    for (; byte >= 0 && !is_blank(static_cast<char>(byte)) && word.size() <= most_digits; byte = terminal.read_byte()) {
        word += static_cast<char>(byte);
    }
    const std::string_view digits =
        std::string_view(word).substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
    if (digits.empty() || word.size() > most_digits || !std::ranges::all_of(digits, is_digit)) {
        throw Fault{word.empty() ? "the input has ended" : "the input has no number here"};
    }
    return Number::parse(word);
}

} // namespace

Machine::Machine(const Source& source, Program program) : source_(source), program_(std::move(program)) {
    for (const Range constant : program_.constants) {
        constants_.push_back(Number::parse(source.text(constant)));
    }
    for (const Instruction& instruction : program_.code) {
        map_.places.push_back(instruction.place);
    }
    for (const Function& function : program_.functions) {
        map_.functions.push_back({std::string(source.text(function.name)), function.first});
    }
    Machine::reset();
}

void Machine::reset() {
    memory_.clear();
    arguments_.clear();
    callers_.clear();
    frame_ = {&program_.functions[program_.main]};
    next_ = frame_.function->first;
    has_halted_ = false;
    steps_ = 0;
    executions_.assign(program_.code.size(), 0);
}

machines::Stop Machine::run(std::uint64_t most, machines::Terminal& terminal) {
    using Reason = machines::Stop::Reason;
    std::size_t current = next_;
    try {
        for (; most > 0 && !has_halted_; --most) {
            ++steps_;
            if (next_ == frame_.function->end) {
                current = next_ - 1;
                throw Fault{"the function ends here without a RETURN"};
            }
            current = next_++;
            ++executions_[current];
            has_halted_ = !execute(program_.code[current], terminal);
        }
    } catch (const Fault& fault) {
        next_ = current;
        return {.reason = Reason::Faulted, .instruction = current, .message = fault.message};
    }
    if (has_halted_) {
        next_ = current;
    }
    return {.reason = has_halted_ ? Reason::Halted : Reason::Paused, .instruction = current};
}

bool Machine::execute(const Instruction& instruction, machines::Terminal& terminal) {
    switch (instruction.kind) {
    case Kind::Function: enter(*frame_.function, 0); break; // only that of `main` is ever executed
    case Kind::Label:
    case Kind::Dec: break;
    case Kind::Copy: {
        Number value = value_of(instruction.left);
        word_of(instruction.result) = std::move(value);
        break;
    }
    case Kind::Compute: word_of(instruction.result) = compute(instruction); break;
    case Kind::If:
        if (!Number::holds(instruction.relation, value_of(instruction.left), value_of(instruction.right))) {
            break;
        }
        [[fallthrough]];
    case Kind::Goto: next_ = instruction.target + 1; break;
    case Kind::Arg:
        if (std::ssize(arguments_) == memory_words) {
            throw Fault{"too many values of ARG are waiting for a PARAM"};
        }
        arguments_.push_back(value_of(instruction.left));
        break;
    case Kind::Param:
        if (arguments_.empty()) {
            throw Fault{"no ARG has given a value for this PARAM"};
        }
        word_of(instruction.result) = std::move(arguments_.back());
        arguments_.pop_back();
        break;
    case Kind::Call: {
        const Frame caller{frame_.function, frame_.start, next_ - 1};
        enter(program_.functions[instruction.target], frame_.start + frame_.function->words);
        callers_.push_back(caller);
        break;
    }
    case Kind::Return: return leave(value_of(instruction.left));
    case Kind::Read: word_of(instruction.result) = read_number(terminal); break;
    case Kind::Write: terminal.write(value_of(instruction.left).text() + '\n'); break;
    }
    return true;
}

void Machine::enter(const Function& function, std::int64_t start) {
    if (start + function.words > memory_words) {
        throw Fault{"the variables do not fit in irsim's 1 MiB of memory"};
    }
    memory_.resize(std::max<std::size_t>(memory_.size(), start + function.words));
    frame_ = {&function, start};
    next_ = function.first + 1;
}

bool Machine::leave(Number result) {
    if (callers_.empty()) {
        return false;
    }
    frame_ = callers_.back();
    callers_.pop_back();
    word_of(program_.code[frame_.call].result) = std::move(result);
    next_ = frame_.call + 1;
    return true;
}

Number Machine::compute(const Instruction& instruction) {
    const Number left = value_of(instruction.left);
    const Number right = value_of(instruction.right);
    if (instruction.op == ir::Op::FloorDiv && right.small() == 0) {
        throw Fault{"division by zero"};
    }
    std::optional<Number> result = Number::compute(instruction.op, left, right);
    if (!result) {
        throw Fault{fmt::format("this value has more than {} bits; irsim's integers do not wrap", Number::most_bits)};
    }
    return std::move(*result);
}

Number Machine::value_of(const Argument& argument) {
    if (argument.mode == Mode::Address) {
        return (frame_.start + frame_.function->variables[argument.index].first_word) * word_bytes;
    }
    return argument.mode == Mode::Constant ? constants_[argument.index] : word_of(argument);
}

/// The memory grows as it is touched, so the reference is good only until the next call.
Number& Machine::word_of(const Argument& argument) {
    Number& variable = memory_[frame_.start + frame_.function->variables[argument.index].first_word];
    if (argument.mode != Mode::Dereference) {
        return variable;
    }
    const std::int64_t address = variable.small().value_or(-1);
    if (address < 0 || address >= memory_bytes || address % word_bytes != 0) {
        throw Fault{fmt::format("the address {} is {}", variable.text().substr(0, 40),
                                address >= 0 && address < memory_bytes ? "not a multiple of 4" : "outside the memory")};
    }
    memory_.resize(std::max<std::size_t>(memory_.size(), address / word_bytes + 1));
    return memory_[address / word_bytes];
}

std::string Machine::describe(std::size_t instruction) const {
    constexpr std::size_t longest = 80;
    return instruction < program_.code.size() ? printable(source_.text(map_.places[instruction]).substr(0, longest))
                                              : "the end of the code";
}

machines::Accounts Machine::accounts() const {
    const auto cost = static_cast<machines::Cost>(steps_);
    return {cost, {{"instructions", cost}}, {executions_.begin(), executions_.end()}};
}

} // namespace quadc::courses::nju::irsim
