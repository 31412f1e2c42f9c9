// Hands a compiled program to whatever runs its target.
#include "machines/run.h"

#include "ir/link.h"
#include "lower/monitor.h"
#include "machines/intermediate.h"
#include "machines/messages.h"
#include "machines/native.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <csignal>
#include <map>

namespace quadc::machines {
namespace {

std::string describe_profile(const ir::Execution& execution, const Source& source) {
    std::map<int, std::uint64_t> steps_by_line;
    for (const auto& [position, steps] : execution.profile) {
        if (position != no_offset) {
            steps_by_line[source.line_of(position)] += steps;
        }
    }
    std::string out = "  quadruples   line\n";
    for (const auto& [line, steps] : steps_by_line) {
        out += fmt::format("{:12} {:6} | {}\n", steps, line, printable(source.line_text(line).substr(0, 100)));
    }
    return out;
}

int run_in_interpreter(const ir::Module& module, const Source& source, const SimulateOptions& options,
                       const compiler::Options& compiled) {
    Console console;
    const ir::Execution execution = interpret_with(module, console, options, compiled);
    report(fault_diagnostics(execution), source);
    write_error(execution.timer_report);
    if (options.stats) {
        write_error(fmt::format("instructions: {}\n", execution.steps));
    }
    if (options.profile) {
        write_error(describe_profile(execution, source));
    }
    return execution.fault ? exit_status::bad_input : execution.status;
}

SimulateOptions with_source(SimulateOptions options, const Source& source, const target::Assembly& assembly) {
    options.source = &source;
    options.positions = assembly.positions;
    return options;
}

std::string code_name(const Source& source, const compiler::Options& options) {
    return std::filesystem::path(source.name()).filename().replace_extension(compiler::suffix_of(options.target));
}

int simulate_intermediate(std::string_view target, const Source& code, const SimulateOptions& options) {
    Console console;
    return report_simulation(run_intermediate(target, code, console, options), code, options);
}

/// A file that is already code for a simulator is run as it is written, unless the optimiser is to work on it.
bool runs_as_written(const compiler::Options& options) {
    return options.language == options.target && has_own_simulator(options.target) && options.level == 0 &&
           options.optimiser.passes.empty();
}

void check_run_options(std::string_view target, const RunOptions& options) {
    if (options.gdb_port != 0 && !target.starts_with("riscv")) {
        throw UsageError("--gdb needs --target riscv64 or riscv32; for mm and mips there is 'quadc debug'");
    }
    if (is_native_target(target) && (options.simulation.max_steps > 0 || options.simulation.profile)) {
        throw UsageError("--max-steps and --profile need a built-in machine: --target quads, mm or mips");
    }
}

} // namespace

ir::Execution interpret_with(const ir::Module& module, Console& console, const SimulateOptions& options,
                             const compiler::Options& compiled) {
    const bool checks_signs =
        compiled.check && syntax::find_dialect(compiled.language)->leaves_open(lang::OpenPoint::SignedNumbers);
    const auto limit = [](std::uint64_t given) { return given > 0 ? given : UINT64_MAX; };
    return ir::interpret(module, console,
                         {limit(options.max_steps), options.profile, limit(options.max_output),
                          lower::monitor_for(module), compiled.check, checks_signs});
}

Diagnostics fault_diagnostics(const ir::Execution& execution) {
    Diagnostics diagnostics;
    if (execution.fault) {
        diagnostics.error(point_at(execution.fault->position), messages::run_time_fault, execution.fault->text);
    }
    return diagnostics;
}

void check_complete(const ir::Module& module, Diagnostics& diagnostics) {
    if (!module.find_defined("main")) {
        diagnostics.error({}, messages::no_main);
    }
    for (const ir::FunctionId id : ir::called_externals(module)) {
        if (const ir::Function& external = module.functions[id]; !external.routine() && !lower::is_check(external)) {
            diagnostics.error(point_at(external.position), messages::undefined_function, external.name);
        }
    }
}

std::optional<ir::Module> prepare_to_run(const Source& source, const compiler::Options& options) {
    Diagnostics diagnostics;
    std::optional<ir::Module> module = compiler::read_program(source, options, diagnostics);
    if (module) {
        check_complete(*module, diagnostics);
    }
    report(diagnostics, source);
    if (diagnostics.has_errors()) {
        return std::nullopt;
    }
    return compiler::optimise(std::move(*module), options);
}

int run_code(std::string_view target, const std::filesystem::path& code, const RunOptions& run_options) {
    check_run_options(target, run_options);
    const Source text = Source::load(code);
    if (const std::optional<MachineKind> machine = machine_for_target(target)) {
        return simulate(*machine, text, run_options.simulation);
    }
    const TemporaryDirectory scratch;
    const std::filesystem::path copy = scratch.path() / code.filename(); // without any byte-order mark
    write_file(copy, std::string(text.text()) + "\n");
    const CommandLine command =
        prepare_native(target, copy, scratch.path(), {run_options.simulation.stats, run_options.gdb_port});
    if (run_options.gdb_port != 0) {
        write_error(fmt::format("quadc: waiting for a debugger. In another terminal:\n"
                                "  gdb-multiarch {} -ex 'target remote :{}'\n",
                                command.back(), run_options.gdb_port));
    }
    const ProcessResult result = run_attached(command);
    if (result.ending == Ending::Signalled && result.status != 128 + SIGPIPE) {
        write_error(fmt::format("quadc: error: {}\n", describe_signal(result)));
    }
    return result.status;
}

int run(const Source& source, const compiler::Options& options, const RunOptions& run_options) {
    check_run_options(options.target, run_options);
    if (runs_as_written(options)) {
        return simulate_intermediate(options.target, source, run_options.simulation);
    }
    std::optional<ir::Module> module = prepare_to_run(source, options);
    if (!module) {
        return exit_status::bad_input;
    }
    if (options.target == compiler::quads_target) {
        return run_in_interpreter(*module, source, run_options.simulation, options);
    }
    target::Assembly assembly = compiler::generate(std::move(*module), source, options);
    if (is_intermediate_target(options.target)) {
        const Source code(code_name(source, options), std::move(assembly.text));
        return simulate_intermediate(options.target, code, with_source(run_options.simulation, source, assembly));
    }
    if (const std::optional<MachineKind> machine = machine_for_target(options.target)) {
        const Source code(code_name(source, options), std::move(assembly.text));
        return simulate(*machine, code, with_source(run_options.simulation, source, assembly));
    }
    const TemporaryDirectory scratch;
    const std::filesystem::path code = scratch.path() / code_name(source, options);
    write_file(code, assembly.text);
    return run_code(options.target, code, run_options);
}

Outcome run_quietly(ir::Module module, const Source& source, const compiler::Options& options, std::string input,
                    const RunOptions& run_options) {
    if (options.target == compiler::quads_target) {
        Console console(std::move(input));
        const ir::Execution execution = interpret_with(module, console, run_options.simulation, options);
        return {!execution.fault, execution.status, console.output(), render(fault_diagnostics(execution), source),
                execution.steps};
    }
    target::Assembly assembly = compiler::generate(std::move(module), source, options);
    if (is_intermediate_target(options.target)) {
        const Source code(code_name(source, options), std::move(assembly.text));
        Console console(std::move(input));
        Simulation done =
            run_intermediate(options.target, code, console, with_source(run_options.simulation, source, assembly));
        return {done.ending == Simulation::Ending::Exited, done.status, console.output(), std::move(done.errors),
                done.instructions};
    }
    if (const std::optional<MachineKind> machine = machine_for_target(options.target)) {
        const Source code(code_name(source, options), std::move(assembly.text));
        Simulation done =
            run_quietly(*machine, code, std::move(input), with_source(run_options.simulation, source, assembly));
        return {done.ending == Simulation::Ending::Exited, done.status, std::move(done.output), std::move(done.errors),
                done.instructions};
    }
    const TemporaryDirectory scratch;
    const std::filesystem::path code = scratch.path() / code_name(source, options);
    write_file(code, assembly.text);
    ProcessResult done = run_captured(
        prepare_native(options.target, code, scratch.path()),
        {.input = std::move(input), .seconds = run_options.seconds, .output_bytes = run_options.simulation.max_output});
    const std::string errors = done.ending == Ending::Exited      ? ""
                               : done.ending == Ending::Signalled ? describe_signal(done) + "\n"
                                                                  : "the program was stopped at a limit\n";
    return {done.ending == Ending::Exited, done.status, std::move(done.output), errors};
}

} // namespace quadc::machines
