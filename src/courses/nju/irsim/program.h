// A file of irsim's code, loaded: one instruction for each line, with every name resolved. Both the simulator and the
// reader of quadruples start from this.
#pragma once

#include "courses/nju/irsim/instruction.h"
#include "ir/quad.h"
#include "support/diagnostics.h"

#include <optional>
#include <vector>

namespace quadc::courses::nju::irsim {

struct Argument {
    Mode mode = Mode::None;
    Range text{};            ///< the name or the number, without the sign of its mode
    std::uint32_t index = 0; ///< in the function's variables, or in the program's constants
};

struct Instruction {
    Kind kind = Kind::Label;
    Argument result{};
    Argument left{};
    Argument right{};
    ir::Op op{};
    ir::Relation relation{};
    Range label{};
    std::uint32_t target = 0; ///< the index of a jump's label in the code, or of a function in the functions
    Range place{};
};

struct Variable {
    Range name;
    std::int64_t first_word = 0; ///< in the frame
    std::int64_t words = 1;
    bool is_in_memory = false; ///< it has a DEC, or its address is taken
};

struct Function {
    Range name;
    std::size_t first = 0; ///< the index of its FUNCTION line
    std::size_t end = 0;
    std::vector<Variable> variables{};
    std::int64_t words = 0;
};

struct Program {
    std::vector<Instruction> code;
    std::vector<Function> functions;
    std::vector<Range> constants;
    std::size_t main = 0;
};

/// Fills in the code alone. grammar/code/irsim.l defines it.
void parse(const Source& source, Program& program, Diagnostics& diagnostics);

/// Gives nothing after an error. Two functions should not have a variable of one name, because irsim would confuse
/// them; `shared_names` makes that an error or a warning. Each function gets its own variable.
std::optional<Program> load(const Source& source, Severity shared_names, Diagnostics& diagnostics);

} // namespace quadc::courses::nju::irsim
