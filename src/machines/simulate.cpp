// Loads code on a simulator, runs it within limits, and puts faults and costs in terms of lines and functions.
#include "machines/simulate.h"

#include "machines/fault_report.h"
#include "machines/listing.h"
#include "machines/mips/assembler.h"
#include "machines/mips/machine.h"
#include "machines/mm/loader.h"
#include "machines/mm/machine.h"
#include "machines/riscv/machine.h"
#include "support/failure.h"
#include "support/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

namespace quadc::machines {
namespace {

constexpr Message out_of_steps{"the program is still running after {} steps"};
constexpr Message too_much_output{"the program has written more than {} bytes"};

/// The output is measured after so many steps at most.
constexpr std::uint64_t steps_between_checks = 1 << 20;

/// Runs until the program stops or reaches a limit. In that case the stop's message says which.
std::pair<Simulation::Ending, Stop> run_within_limits(Machine& machine, Console& console,
                                                      const SimulateOptions& options) {
    using Ending = Simulation::Ending;
    ConsoleTerminal terminal(console, options.is_attached, options.may_open_files);
    const std::uint64_t most_steps = options.max_steps > 0 ? options.max_steps : UINT64_MAX;
    while (true) {
        Stop stop = machine.run(std::min(most_steps - machine.steps(), steps_between_checks), terminal);
        switch (stop.reason) {
        case Stop::Reason::Halted: return {Ending::Exited, stop};
        case Stop::Reason::Faulted: return {Ending::Faulted, stop};
        case Stop::Reason::BrokeConvention: return {Ending::BrokeConvention, stop};
        case Stop::Reason::Paused: stop.instruction = machine.next_instruction();
        }
        if (machine.steps() == most_steps) {
            stop.message = out_of_steps.with(most_steps);
            return {Ending::OutOfSteps, stop};
        }
        if (options.max_output > 0 && console.output().size() > options.max_output) {
            stop.message = too_much_output.with(options.max_output);
            return {Ending::TooMuchOutput, stop};
        }
    }
}

std::unique_ptr<Machine> load_riscv(MachineKind kind, const Source& code, const SimulateOptions& options,
                                    Diagnostics& diagnostics) {
    const riscv::Width width = kind == MachineKind::Riscv64 ? riscv::Width::Bits64 : riscv::Width::Bits32;
    std::optional<riscv::Program> program =
        riscv::load(code, width, options.library, diagnostics, options.architecture);
    const bool is_counted = options.stats || options.profile;
    const riscv::Settings settings{.checks_convention = options.check_convention,
                                   .counts_cycles = is_counted,
                                   .reads_lines = options.is_attached && (!is_counted || isatty(STDIN_FILENO) != 0),
                                   .forgives_near_misses = !options.checks_bounds_exactly};
    return program ? std::make_unique<riscv::Machine>(std::move(*program), settings) : nullptr;
}

} // namespace

std::optional<MachineKind> simulator_for_target(std::string_view target) {
    if (target == "riscv32" || target == "riscv64") {
        return target == "riscv32" ? MachineKind::Riscv32 : MachineKind::Riscv64;
    }
    return machine_for_target(target);
}

std::optional<MachineKind> machine_for_target(std::string_view target) {
    if (target == "mm") {
        return MachineKind::MiniMachine;
    }
    return target == "mips" ? std::optional(MachineKind::Mips) : std::nullopt;
}

MipsSystem mips_system_named(std::string_view name) {
    return name == "mars" ? MipsSystem::Mars : name == "spim" ? MipsSystem::Spim : MipsSystem::Either;
}

void check_mips_system(MipsSystem system, bool is_mips) {
    if (system != MipsSystem::Either && !is_mips) {
        throw UsageError("--machine mars and --machine spim run only MIPS code: --target mips");
    }
}

std::unique_ptr<Machine> load_machine(MachineKind kind, const Source& code, const SimulateOptions& options,
                                      Diagnostics& diagnostics) {
    if (kind == MachineKind::Riscv32 || kind == MachineKind::Riscv64) {
        return load_riscv(kind, code, options, diagnostics);
    }
    if (kind == MachineKind::MiniMachine) {
        std::optional<mm::Program> program = mm::load(code, diagnostics);
        return program ? std::make_unique<mm::Machine>(std::move(*program), options.profile) : nullptr;
    }
    std::optional<mips::Program> program = mips::assemble(code, options.mips_system, diagnostics);
    const mips::Settings settings{options.weights, options.check_convention};
    return program ? std::make_unique<mips::Machine>(std::move(*program), settings) : nullptr;
}

Simulation run_quietly(MachineKind kind, const Source& code, Console& console, const SimulateOptions& options) {
    Diagnostics diagnostics;
    const std::unique_ptr<Machine> machine = load_machine(kind, code, options, diagnostics);
    if (!machine) {
        return {Simulation::Ending::NotLoaded, exit_status::bad_input, render(diagnostics, code)};
    }
    Simulation simulation = run_loaded(*machine, code, console, options);
    simulation.warnings = render(diagnostics, code);
    return simulation;
}

Simulation run_loaded(Machine& machine, const Source& code, Console& console, const SimulateOptions& options) {
    const auto [ending, stop] = run_within_limits(machine, console, options);
    console.flush();

    const Listing listing{code, machine.code_map(), options.source, options.positions};
    Simulation simulation{ending, stop.status};
    if (ending != Simulation::Ending::Exited) {
        simulation.status = exit_status::bad_input;
        simulation.errors = fault_report(machine, listing, stop);
    }
    const Accounts accounts = machine.accounts();
    simulation.instructions = machine.steps();
    simulation.cost = accounts.cost;
    simulation.statistics = accounts.statistics;
    if (options.profile) {
        simulation.profile = make_profile(listing, accounts);
    }
    return simulation;
}

Simulation run_quietly(MachineKind kind, const Source& code, std::string input, const SimulateOptions& options) {
    Console console(std::move(input));
    Simulation simulation = run_quietly(kind, code, console, options);
    simulation.output = console.output();
    return simulation;
}

int simulate(MachineKind kind, const Source& code, const SimulateOptions& options) {
    Console console;
    SimulateOptions attached = options;
    attached.is_attached = true;
    return report_simulation(run_quietly(kind, code, console, attached), code, options);
}

int report_simulation(const Simulation& simulation, const Source& code, const SimulateOptions& options) {
    std::string report = simulation.warnings + simulation.errors;
    if (options.stats) {
        for (const Statistic& statistic : simulation.statistics) {
            report += fmt::format("{}: {}\n", statistic.name, statistic.value);
        }
    }
    report += profile_text(simulation.profile, options.source != nullptr ? *options.source : code);
    write_error(report);
    return simulation.status;
}

} // namespace quadc::machines
