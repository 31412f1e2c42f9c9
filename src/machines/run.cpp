// Hands a compiled program to whatever runs its target.
#include "machines/run.h"

#include "ir/link.h"
#include "lower/monitor.h"
#include "machines/code_files.h"
#include "machines/crash.h"
#include "machines/intermediate.h"
#include "machines/messages.h"
#include "machines/native.h"
#include "machines/riscv/assembler.h"
#include "machines/riscv/library.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <chrono>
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

/// Whether the options ask for what only a simulator can do.
bool needs_simulator(const RunOptions& options) {
    const SimulateOptions& wanted = options.simulation;
    return options.is_built_in || wanted.stats || wanted.profile || wanted.max_steps > 0 || wanted.check_convention;
}

void check_run_options(std::string_view target, const RunOptions& options) {
    check_mips_system(options.simulation.mips_system, target == "mips");
    if (options.gdb_port != 0 && !target.starts_with("riscv")) {
        throw UsageError("--gdb needs --target riscv64 or riscv32; for mm and mips there is 'quadc debug'");
    }
    if (options.gdb_port != 0 && needs_simulator(options)) {
        throw UsageError("--gdb runs the program under qemu, so it takes no option that needs the built-in machine");
    }
    if (target == "llvm" && options.simulation.stats) {
        throw UsageError("lli keeps no statistics; use --stats with another target");
    }
    if (target == "llvm" && needs_simulator(options)) {
        throw UsageError("--machine, --max-steps, --profile and --check-convention need a built-in machine, and the "
                         "target llvm has none");
    }
}

/// The simulator that is to run the code, or nothing if other programs are to.
std::optional<MachineKind> chosen_simulator(std::string_view target, const Source& code, const RunOptions& options) {
    // Under qemu, the system calls of RARS would fail silently.
    const bool is_for_rars = target.starts_with("riscv") && code.text().find("ecall") != std::string_view::npos &&
                             riscv::style_of(code) == riscv::Style::Rars;
    return needs_simulator(options) || is_for_rars ? simulator_for_target(target) : machine_for_target(target);
}

/// Where a RISC-V program crashed, given the input that its library has logged.
std::string place_of_crash(MachineKind kind, const Source& code, std::string input, const SimulateOptions& options,
                           double seconds) {
    const bool may_read_by_itself = options.source == nullptr && code.text().find("ecall") != std::string_view::npos;
    if (may_read_by_itself || input.size() >= riscv::most_logged_bytes) {
        return "To find the place, run it again with --machine built-in.\n";
    }
    return explain_crash(kind, code, std::move(input), options, seconds);
}

int run_natively(std::string_view target, const Source& code, const RunOptions& options) {
    const TemporaryDirectory scratch;
    const std::filesystem::path copy = scratch.path() / std::filesystem::path(code.name()).filename();
    const std::filesystem::path tools = scratch.path() / ".tools";
    const std::filesystem::path input_log = tools / "input";
    write_file(copy, std::string(code.text()) + "\n"); // without any byte-order mark
    make_folder(tools);
    write_file(input_log, "");
    const CommandLine command = prepare_native(target, copy, tools,
                                               {.library = options.simulation.library,
                                                .gdb_port = options.gdb_port,
                                                .input_log = input_log,
                                                .architecture = options.simulation.architecture});
    if (options.gdb_port != 0) {
        write_error(fmt::format("quadc: waiting for a debugger. In another terminal:\n"
                                "  gdb-multiarch {} -ex 'target remote :{}'\n",
                                command.back(), options.gdb_port));
    }
    const auto start = std::chrono::steady_clock::now();
    const ProcessResult result = run_attached(command);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    if (result.ending == Ending::Signalled && result.status != 128 + SIGPIPE) {
        write_error(fmt::format("quadc: error: {}\n", describe_signal(result)));
    }
    const std::optional<MachineKind> simulator = simulator_for_target(target);
    if (simulator && is_crash(result) && options.gdb_port == 0) {
        write_error(place_of_crash(*simulator, code, read_file(input_log), options.simulation, taken.count()));
    }
    return result.status;
}

int run_machine_code(std::string_view target, const Source& code, const RunOptions& options) {
    const std::optional<MachineKind> machine = chosen_simulator(target, code, options);
    return machine ? simulate(*machine, code, options.simulation) : run_natively(target, code, options);
}

/// quadc's code for LLVM calls the BUAA course's library in every language, and its code for RISC-V the contest's.
lang::Library library_of_own_code(std::string_view target) {
    return target == "llvm" ? lang::Library::Course : lang::Library::Contest;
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

bool runs_as_written(const compiler::Options& options) {
    return options.language == options.target && has_own_simulator(options.target) && options.level == 0 &&
           options.optimiser.passes.empty();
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
    RunOptions options = run_options;
    options.simulation.library =
        run_options.library.value_or(target == "llvm" ? usual_llvm_library(text.text()) : lang::Library::Contest);
    return run_machine_code(target, text, options);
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
    RunOptions placed = run_options;
    placed.simulation = with_source(run_options.simulation, source, assembly);
    placed.simulation.library = library_of_own_code(options.target);
    return run_machine_code(options.target, Source(code_name(source, options), std::move(assembly.text)), placed);
}

Outcome run_quietly(ir::Module module, const Source& source, const compiler::Options& options, std::string input,
                    const RunOptions& run_options) {
    if (options.target == compiler::quads_target) {
        Console console(std::move(input));
        const ir::Execution execution = interpret_with(module, console, run_options.simulation, options);
        return {!execution.fault, execution.status,
                console.output(), render(fault_diagnostics(execution), source),
                execution.steps,  execution.fault && execution.fault->lacks_input};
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
    if (const std::optional<MachineKind> machine =
            run_options.is_built_in ? simulator_for_target(options.target) : machine_for_target(options.target)) {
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
        prepare_native(options.target, code, scratch.path(), {library_of_own_code(options.target)}),
        {.input = std::move(input), .seconds = run_options.seconds, .output_bytes = run_options.simulation.max_output});
    const std::string errors = done.ending == Ending::Exited      ? ""
                               : done.ending == Ending::Signalled ? describe_signal(done) + "\n"
                                                                  : "the program was stopped at a limit\n";
    return {done.ending == Ending::Exited, done.status, std::move(done.output), errors};
}

} // namespace quadc::machines
