// Runs a random program on its tree, repairing it wherever it does something undefined, until one whole run needs no
// repair. That run gives the program's input and its expected result, so neither depends on the compiler.
#pragma once

#include "judge/generate/program.h"

namespace quadc::judge::generate {

struct Behaviour {
    std::string input;
    std::string output;
    int status = 0;
};

/// Gives nothing if the program runs more than `step_limit` statements, or if the repairs never end.
std::optional<Behaviour> interpret_and_repair(Program& program, std::uint64_t seed, std::int64_t step_limit);

} // namespace quadc::judge::generate
