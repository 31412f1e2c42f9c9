// Finds the statement and the instruction that printed a wrong line, by running the program and the compiler's code
// again for a limited number of steps. The results are whole lines for a report, and are empty if nothing is found.
#pragma once

#include "judge/cases.h"
#include "judge/execute.h"

namespace quadc::judge {

/// The statement that prints what is expected at the first difference.
std::string statement_that_prints(const Case& test, std::string_view expected, std::string_view got);

/// The compiler's code for a case, with the machine on which it has run.
struct CompiledCase {
    const Case& test;
    const Source& code;
    const Machine& machine;
};

/// The instruction that printed the first wrong character or, if the library did, the instruction that called it.
std::string instruction_that_printed(const CompiledCase& compiled, std::string_view expected, std::string_view got);

/// Where RISC-V code has crashed. `seconds` is how long it ran under qemu.
std::string place_of_crash(const CompiledCase& compiled, double seconds);

/// Whether RISC-V code exits with that status on quadc's simulator. Nothing if the simulator cannot load it.
std::optional<bool> exits_with(const CompiledCase& compiled, int status, double seconds);

} // namespace quadc::judge
