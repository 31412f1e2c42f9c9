// The run-time checks of `run --check`. Each is a call of an external function, which monitor.h implements.
#pragma once

#include "lower/program.h"

namespace quadc::lower {

enum class Check : std::uint8_t {
    Global,     ///< (address, bytes): an object that starts with a value
    Local,      ///< (address, bytes): an object whose declaration has just been reached, and which has no value
    Read,       ///< (address, index, cell's bytes, count): cells that are about to be read
    Write,      ///< the same, for cells that are written
    Index,      ///< (index, length)
    Arithmetic, ///< (operation, left, right)
    Divisor,    ///< (float)
    Truncation, ///< (float)
    NoResult,   ///< a function is about to return without the value that it should have
    Result,     ///< (whether the value is used), after a call
    Input,
    Output,
    BeginOperands, ///< these three bracket the operands of one operator or call, which C evaluates in any order
    NextOperand,
    EndOperands,
    Bounds, ///< (index, lower bound, upper bound)
    Copy,   ///< (to, from, cell's bytes, count): cells that are copied whether or not they have values

    // These serve the dialect's open points.
    Character,      ///< (value): it is about to be stored in a char, or printed as one
    InputCharacter, ///< (value): it has just been read
    FormatText,     ///< as an operand: the text with which a format begins
    MainResult,     ///< (value)
    Ordering,       ///< (left, right): they are about to be compared
    BeginRight,     ///< (whether a short circuit would skip it): the right operand of && or || starts
    EndRight,
};

/// In the order of Check.
constexpr auto check_names = std::to_array<std::string_view>(
    {"check.global",      "check.local",    "check.read",           "check.write",           "check.index",
     "check.arithmetic",  "check.divisor",  "check.truncation",     "check.no_result",       "check.result",
     "check.input",       "check.output",   "check.begin_operands", "check.next_operand",    "check.end_operands",
     "check.bounds",      "check.copy",     "check.character",      "check.input_character", "check.format_text",
     "check.main_result", "check.ordering", "check.begin_right",    "check.end_right"});

/// Unless the program is checked, nothing here emits anything.
class Checks {
public:
    Checks(Program& program, Code& code) : program_(program), code_(code) {}

    void add(Check check, std::initializer_list<Operand> arguments = {}) {
        if (program_.is_checked) {
            emit(check, arguments);
        }
    }

    /// Whether the program is checked, and its language leaves that point open.
    bool refuses(lang::OpenPoint point) const { return program_.is_checked && program_.dialect.leaves_open(point); }

    /// A check that only such a language needs.
    void add(lang::OpenPoint point, Check check, std::initializer_list<Operand> arguments) {
        if (refuses(point)) {
            emit(check, arguments);
        }
    }

    /// For the three brackets. The order of operands can matter only where one of them calls or assigns.
    void bracket(Check check, const Expr& whole) {
        if (program_.is_checked && (whole.assigns || whole.calls)) {
            code_.at(whole.range.begin);
            emit(check, {});
        }
    }

    void arithmetic(const ir::Quad& quad);
    void access(Check check, Operand base, Operand index, ir::Type element, Operand count = Operand::integer(1));
    void local(Operand address, ir::Type element, std::int64_t count);
    void copy(Operand to, Operand from, ir::Type element, std::int64_t count);
    void index(Operand index, const lang::Type& array);

    /// Checks each cell of a string, up to and including its first zero.
    void string(Check check, Operand address);

    /// After a routine has run, and given `result`.
    void routine(ir::Routine routine, std::span<const Operand> arguments, Operand result);

    /// Puts a check for each global at the start of `main`, once the whole program has been translated.
    void announce_globals();

private:
    void emit(Check check, std::initializer_list<Operand> arguments);

    /// Declares the check's function on first use, with the types of those values of `caller`.
    ir::FunctionId function_for(Check check, std::initializer_list<Operand> arguments, const ir::Function& caller);

    Program& program_;
    Code& code_;
    std::array<ir::FunctionId, check_names.size()> functions_{};
};

} // namespace quadc::lower
