// Compiles a program and runs it on its target: in the interpreter, in a simulator, or through other programs.
#pragma once

#include "compiler/compile.h"
#include "ir/interpreter.h"
#include "machines/simulate.h"

namespace quadc::machines {

struct RunOptions {
    SimulateOptions simulation{}; ///< the interpreter takes its max_steps, stats and profile too
    int gdb_port = 0;             ///< on RISC-V, wait for a debugger there
    double seconds = 0;           ///< a limit for `run_quietly` under qemu or lli, where steps are not counted
    bool is_built_in = false;     ///< run RISC-V code on quadc's simulator, even where qemu would do

    /// For a file of code. By default RISC-V has the contest's library, and LLVM has `usual_llvm_library`.
    std::optional<lang::Library> library{};
};

/// A program that is compiled to a file may call functions of other files. One that quadc runs must be complete.
void check_complete(const ir::Module& module, Diagnostics& diagnostics);

/// Runs quadruples within the limits of the options. `compiled` matters only if it has Options::check.
ir::Execution interpret_with(const ir::Module& module, Console& console, const SimulateOptions& options,
                             const compiler::Options& compiled = {});

/// The error at which the interpreter stopped, if it did.
Diagnostics fault_diagnostics(const ir::Execution& execution);

/// A file that is already code for a simulator is run as it is written, unless the optimiser is to work on it.
bool runs_as_written(const compiler::Options& options);

/// The optimised quadruples of a whole program, or nothing after an error. Prints the diagnostics.
std::optional<ir::Module> prepare_to_run(const Source& source, const compiler::Options& options);

/// Runs on quadc's own streams, and prints errors and statistics. Returns the program's exit status, or 1 if it does
/// not compile or is stopped by a fault.
int run(const Source& source, const compiler::Options& options, const RunOptions& run_options);

/// The same for a file that already holds the target's code.
int run_code(std::string_view target, const std::filesystem::path& code, const RunOptions& run_options);

struct Outcome {
    bool has_exited = false; ///< false after a fault, or at a limit
    int status = 0;
    std::string output{};
    std::string errors{};     ///< why it did not exit, ready to print
    std::uint64_t steps = 0;  ///< where they are counted
    bool lacks_input = false; ///< the checks of `run --check` stopped it at a read
};

/// Runs a module that `read_program` and `optimise` have made, and prints nothing. Safe to call from several threads.
Outcome run_quietly(ir::Module module, const Source& source, const compiler::Options& options, std::string input,
                    const RunOptions& run_options);

} // namespace quadc::machines
