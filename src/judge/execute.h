// Runs a compiler's code within limits: on a built-in machine, under qemu or lli, or by the user's own command.
#pragma once

#include "judge/workspace.h"
#include "lang/dialect.h"
#include "machines/simulate.h"

namespace quadc::judge {

struct Machine {
    std::string target;   ///< may be empty if there is a runner
    std::string runner{}; ///< a command that runs {output}
    Limits limits{};
    std::string_view simulator{}; ///< "mars" or "spim" for MIPS code, "built-in" for RISC-V code, or empty
    int stack_mebibytes = 0;      ///< for RISC-V code, if a course gives less than quadc does
    int weights = 2025;
    bool checks_convention = false;
    bool measures_cost = true;
    bool counts_cycles = false;   ///< on RISC-V, the cost is the modelled cycles instead of the instructions
    std::uint64_t step_limit = 0; ///< if 0, the limit is computed from the time limit

    /// Whether the code goes to qemu or lli.
    bool is_native() const;

    /// The built-in machines count steps and not time, so that their verdicts do not depend on the computer's load.
    std::uint64_t most_steps() const {
        return step_limit > 0 ? step_limit : static_cast<std::uint64_t>(limits.seconds * 1e8) + 1;
    }
};

struct Execution {
    Result result{}; ///< has passed if the program exited by itself, and then holds the cost
    std::string output{};
    int status = 0;

    /// How a process ended. Its messages and its status help to explain a wrong output, but fail no right one.
    std::optional<ProcessResult> process{};
    double seconds = 0; ///< how long that process ran, by the clock

    /// The result to report if the output is right, but the cost or the calling convention could not be checked.
    std::optional<Result> if_right{};
};

machines::SimulateOptions simulation_for(const Machine& machine);

/// The code must be read before it runs. A native program can replace its own file, even by a link to a hidden one.
Source read_code(const std::filesystem::path& code);

/// `library` is that of the program's language.
Execution execute(const std::filesystem::path& code, const std::string& input, const Machine& machine,
                  lang::Library library, Workspace& workspace);

} // namespace quadc::judge
