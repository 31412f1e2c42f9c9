// Each kind of machine has a function that runs the code and turns the outcome into an Execution.
#include "judge/execute.h"

#include "judge/excerpt.h"
#include "machines/crash.h"
#include "machines/intermediate.h"
#include "machines/native.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

Execution unloadable(std::string_view complaint) {
    return {{Verdict::CompileError, "the compiler's output is not valid code\n" + excerpt(complaint)}};
}

Verdict verdict_for(machines::Simulation::Ending ending) {
    using enum machines::Simulation::Ending;
    switch (ending) {
    case Exited: return Verdict::Passed;
    case BrokeConvention: return Verdict::BrokenConvention;
    case OutOfSteps: return Verdict::TimeOut;
    case TooMuchOutput: return Verdict::TooMuchOutput;
    default: return Verdict::Crash;
    }
}

Execution from_simulation(machines::Simulation done) {
    if (done.ending == machines::Simulation::Ending::NotLoaded) {
        return unloadable(done.errors);
    }
    return {{.verdict = verdict_for(done.ending), .detail = excerpt(done.errors), .cost = done.cost},
            std::move(done.output),
            done.status};
}

Execution as_intermediate_code(const Source& code, const std::string& input, const Machine& machine) {
    Console console(input);
    machines::Simulation done = machines::run_intermediate(machine.target, code, console, simulation_for(machine));
    done.output = console.output();
    return from_simulation(std::move(done));
}

Execution from_process(const ProcessResult& done, const Limits& limits) {
    const Result result = done.ending == Ending::Exited ? Result() : abnormal_end(done, "the program", limits);
    return {result, done.output, done.status, done};
}

double cost_on_riscv(const machines::Simulation& done, const Machine& machine) {
    if (!machine.counts_cycles) {
        return static_cast<double>(done.instructions);
    }
    const auto cycles = std::ranges::find(done.statistics, "cycles", &machines::Statistic::name);
    return cycles == done.statistics.end() ? 0 : cycles->value;
}

machines::SimulateOptions measuring_simulation(const Machine& machine, lang::Library library) {
    machines::SimulateOptions options = simulation_for(machine);
    options.library = library;
    options.stats = machine.measures_cost && machine.counts_cycles;
    return options;
}

Execution on_simulator(machines::MachineKind kind, const Source& code, const std::string& input, const Machine& machine,
                       lang::Library library) {
    machines::Simulation done = machines::run_quietly(kind, code, input, measuring_simulation(machine, library));
    if (machine.target.starts_with("riscv")) {
        done.cost = cost_on_riscv(done, machine);
    }
    return from_simulation(std::move(done));
}

/// After qemu has given the verdict on RISC-V code, a second run on quadc's simulator measures its cost and checks its
/// calling convention.
void add_second_run(Execution& execution, const Source& code, const std::string& input, const Machine& machine,
                    lang::Library library) {
    constexpr std::size_t shown_lines = 4;
    const std::optional<machines::MachineKind> kind = machines::simulator_for_target(machine.target);
    if (!kind || execution.result.has_failed() || !(machine.measures_cost || machine.checks_convention)) {
        return;
    }
    machines::SimulateOptions options = measuring_simulation(machine, library);
    options.max_steps = machines::steps_for_qemu_time(execution.seconds);
    const machines::Simulation second = machines::run_quietly(*kind, code, input, options);
    const bool has_exited = second.ending == machines::Simulation::Ending::Exited;
    const std::string reason =
        "because quadc's simulator does not run the code as qemu does\n" + excerpt(second.errors, shown_lines);
    if (second.ending == machines::Simulation::Ending::BrokeConvention) {
        execution.result = {Verdict::BrokenConvention, second.errors};
    } else if (has_exited && second.output == execution.output) {
        execution.result.cost = cost_on_riscv(second, machine);
    } else if (machine.checks_convention && !has_exited) {
        execution.if_right =
            Result{Verdict::ToolFailure, "the output is right, but the convention is not checked, " + reason};
    } else if (machine.measures_cost) {
        execution.if_right = Result{Verdict::Passed, "the cost is not measured, " + reason};
    }
}

/// Ends the preparation of code when a tool fails for a reason that is not in the code.
struct BrokenTool {
    Result result;
};

ProcessResult run_tool_on_code(const CommandLine& command, Workspace& workspace) {
    ProcessResult done = workspace.run_tool(command);
    const std::string tool = printable(fs::path(command.front()).filename().string());
    const Ending ending = with_signal_decoded(done).ending;
    if (done.ran_out_of_processor_time() || ending == Ending::TooMuchOutput) {
        throw InputError(fmt::format("it makes {} run or write without end", tool));
    }
    if (ending != Ending::Exited || was_not_started(done)) {
        throw BrokenTool{
            {Verdict::ToolFailure, fmt::format("{} did not finish its work\n{}", tool, excerpt(done.errors))}};
    }
    return done;
}

Execution natively(const fs::path& code, const std::string& input, const Machine& machine, lang::Library library,
                   Workspace& workspace) {
    const Source text = read_code(code);
    const fs::path scratch = workspace.path() / ".link";
    fs::remove_all(scratch); // whatever the compiler may have put there
    make_folder(scratch);
    machines::NativeOptions options{library};
    options.preprocesses = code.extension() == ".S"; // as a C compiler's driver does
    options.stack_mebibytes = machine.stack_mebibytes;
    options.run_tool = [&](const CommandLine& command) { return run_tool_on_code(command, workspace); };
    const CommandLine command = machines::prepare_native(machine.target, code, scratch, options);
    const auto start = std::chrono::steady_clock::now();
    const ProcessResult done = workspace.run(command, input);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    // lli finds a missing function only when it links the code.
    if (machine.target == "llvm" && done.status == 1 && done.errors.find("lli: ") != std::string::npos) {
        return unloadable(done.errors);
    }
    Execution execution = from_process(done, machine.limits);
    execution.seconds = taken.count();
    add_second_run(execution, text, input, machine, library);
    return execution;
}

} // namespace

bool Machine::is_native() const {
    return machines::is_native_target(target) && runner.empty() && simulator.empty();
}

machines::SimulateOptions simulation_for(const Machine& machine) {
    return {.weights = machine.weights,
            .max_steps = machine.most_steps(),
            .max_output = machine.limits.output_bytes,
            .check_convention = machine.checks_convention,
            .mips_system = machines::mips_system_named(machine.simulator)};
}

Source read_code(const fs::path& code) {
    return {code.filename(), read_file(code)};
}

Execution execute(const fs::path& code, const std::string& input, const Machine& machine, lang::Library library,
                  Workspace& workspace) {
    if (!machine.runner.empty()) {
        return from_process(workspace.run(machine.runner, {{"{output}", code}}, input), machine.limits);
    }
    try {
        if (machine.is_native()) {
            return natively(code, input, machine, library, workspace);
        }
        const Source text(code.filename(), std::string(Source::load(code).text()));
        const std::optional<machines::MachineKind> kind = machines::simulator_for_target(machine.target);
        return kind ? on_simulator(*kind, text, input, machine, library) : as_intermediate_code(text, input, machine);
    } catch (const BrokenTool& broken) {
        return {broken.result};
    } catch (const InputError& error) {
        return unloadable(error.what());
    }
}

} // namespace quadc::judge
