// Runs MiniMachine, MIPS or RISC-V code on the built-in simulators, and tells what happened in terms of the user's
// files.
#pragma once

#include "lang/dialect.h"
#include "machines/machine.h"
#include "machines/profile.h"
#include "support/console.h"
#include "support/diagnostics.h"
#include "support/source.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::machines {

enum class MachineKind : std::uint8_t { MiniMachine, Mips, Riscv32, Riscv64 };

/// The simulator for the target of that name, if there is one.
std::optional<MachineKind> simulator_for_target(std::string_view target);

/// The same, but only for a target whose code is simulated by default. RISC-V code goes to qemu by default.
std::optional<MachineKind> machine_for_target(std::string_view target);

/// "mars" and "spim" name those two. Any other name, or none, means either.
MipsSystem mips_system_named(std::string_view name);

/// Throws UsageError if one of the two is named for code that is not MIPS.
void check_mips_system(MipsSystem system, bool is_mips);

struct SimulateOptions {
    int weights = 2025;            ///< the year whose weights give a MIPS program's cost: 2023 to 2026
    std::uint64_t max_steps = 0;   ///< 0 for no limit
    std::uint64_t max_output = 0;  ///< the bytes that a console may keep; 0 for no limit
    bool stats = false;            ///< `simulate` prints the statistics
    bool profile = false;          ///< work out the cost by function and by line; `simulate` prints it
    bool check_convention = false; ///< it is a fault to return with the stack pointer or a saved register changed
    MipsSystem mips_system = MipsSystem::Either; ///< whose syntax, start-up and memory limits apply to MIPS code
    bool may_open_files = false;                 ///< whether the program may open files under the working folder

    lang::Library library = lang::Library::Contest; ///< what RISC-V code is linked with
    std::string architecture{};                     ///< from -march=, for a file of RISC-V code

    /// On RISC-V, an access just outside the data is a fault, although Linux may allow it.
    bool checks_bounds_exactly = false;
    bool is_attached = false; ///< the console is quadc's own streams; `simulate` sets this

    /// For compiled code, its source and target::Assembly::positions, so that faults and profiles name source lines.
    const Source* source = nullptr;
    std::span<const Offset> positions{};
};

struct Simulation {
    enum class Ending : std::uint8_t { Exited, NotLoaded, Faulted, BrokeConvention, OutOfSteps, TooMuchOutput };

    Ending ending = Ending::Exited;
    int status = 0;         ///< the program's own, from 0 to 255, if it exited; else 1
    std::string errors{};   ///< why it did not exit, as diagnostics ready to print
    std::string output{};   ///< only from the `run_quietly` that takes the input as text
    std::string warnings{}; ///< about code that was loaded all the same, ready to print

    std::uint64_t instructions = 0;
    Cost cost = 0;                       ///< FinalCycle on MIPS, and the instructions executed on the MiniMachine
    std::vector<Statistic> statistics{}; ///< what `--stats` prints
    Profile profile{};                   ///< empty without SimulateOptions::profile
};

/// A machine with the code in it, or null after an error.
std::unique_ptr<Machine> load_machine(MachineKind kind, const Source& code, const SimulateOptions& options,
                                      Diagnostics& diagnostics);

/// Loads and runs code, and prints nothing of its own. Safe to call from several threads.
Simulation run_quietly(MachineKind kind, const Source& code, Console& console, const SimulateOptions& options);
Simulation run_quietly(MachineKind kind, const Source& code, std::string input, const SimulateOptions& options);

/// The same for a machine that holds the code already.
Simulation run_loaded(Machine& machine, const Source& code, Console& console, const SimulateOptions& options);

/// Runs code on quadc's own streams. Prints errors, statistics and the profile on standard error, and returns the
/// exit status.
int simulate(MachineKind kind, const Source& code, const SimulateOptions& options);

/// The second half of `simulate`, for a run that is over.
int report_simulation(const Simulation& simulation, const Source& code, const SimulateOptions& options);

} // namespace quadc::machines
