// One function for each kind of machine.
#include "judge/execute.h"

#include "judge/compare.h"
#include "machines/crash.h"
#include "machines/intermediate.h"
#include "machines/native.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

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

Execution on_simulator(machines::MachineKind kind, const Source& code, const std::string& input,
                       const Machine& machine) {
    return from_simulation(machines::run_quietly(kind, code, input, simulation_for(machine)));
}

Execution as_intermediate_code(const Source& code, const std::string& input, const Machine& machine) {
    Console console(input);
    machines::Simulation done = machines::run_intermediate(machine.target, code, console, simulation_for(machine));
    done.output = console.output();
    return from_simulation(std::move(done));
}

Execution from_process(ProcessResult done, const Limits& limits) {
    if (done.ending != Ending::Exited) {
        return {tool_failure(done).value_or(abnormal_end(done, "the program", limits)), std::move(done.output)};
    }
    return {{}, done.output, done.status, done};
}

/// qemu gives the verdict on RISC-V code. A second run, on quadc's simulator, counts its instructions, checks its
/// calling convention, or finds where it crashed.
void add_second_run(Execution& execution, const ProcessResult& first, double seconds, const fs::path& code,
                    const std::string& input, const Machine& machine, lang::Library library) {
    const std::optional<machines::MachineKind> kind = machines::simulator_for_target(machine.target);
    const bool is_wanted = first.ending == Ending::Exited && (machine.measures_cost || machine.checks_convention);
    if (!kind || !(is_wanted || machines::is_crash(first))) {
        return;
    }
    const Source text(code.filename(), std::string(Source::load(code).text()));
    machines::SimulateOptions options = simulation_for(machine);
    options.library = library;
    if (!is_wanted) {
        execution.result.detail += machines::explain_crash(*kind, text, input, options, seconds);
        if (machine.stack_mebibytes > 0) {
            execution.result.detail += fmt::format(
                "The course gives a program only {} MiB of stack, so its frames may also be too large or too many.\n",
                machine.stack_mebibytes);
        }
        return;
    }
    options.max_steps = machines::steps_for_qemu_time(seconds);
    const machines::Simulation second = machines::run_quietly(*kind, text, input, options);
    if (second.ending == machines::Simulation::Ending::BrokeConvention) {
        execution.result = {Verdict::BrokenConvention, second.errors};
    } else if (second.ending == machines::Simulation::Ending::Exited && second.output == first.output) {
        execution.result.cost = static_cast<double>(second.instructions);
    } else {
        execution.result.detail =
            "it is not measured, since quadc's simulator does not run it as qemu does\n" + excerpt(second.errors);
    }
}

/// Ends the preparation of code when a tool fails for a reason that is not in the code.
struct BrokenTool {
    Result result;
};

ProcessResult run_tool_on_code(const CommandLine& command, Workspace& workspace) {
    ProcessResult done = workspace.run_tool(command);
    if (std::optional<Result> failure = tool_failure(done)) {
        throw BrokenTool{std::move(*failure)};
    }
    if (seen_through_shell(done).ending != Ending::Exited || was_not_started(done)) {
        throw BrokenTool{{Verdict::ToolFailure, fmt::format("{} did not finish its work\n{}",
                                                            printable(command.front()), excerpt(done.errors))}};
    }
    return done;
}

Execution natively(const fs::path& code, const std::string& input, const Machine& machine, lang::Library library,
                   Workspace& workspace) {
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
    add_second_run(execution, done, taken.count(), code, input, machine, library);
    return execution;
}

} // namespace

machines::SimulateOptions simulation_for(const Machine& machine) {
    return {.weights = machine.weights,
            .max_steps = machine.most_steps(),
            .max_output = machine.limits.output_bytes,
            .check_convention = machine.checks_convention,
            .mips_system = machines::mips_system_named(machine.simulator)};
}

Execution execute(const fs::path& code, const std::string& input, const Machine& machine, lang::Library library,
                  Workspace& workspace) {
    if (!machine.runner.empty()) {
        return from_process(workspace.run(machine.runner, {{"{output}", code}}, input), machine.limits);
    }
    try {
        if (machines::is_native_target(machine.target)) {
            return natively(code, input, machine, library, workspace);
        }
        const Source text(code.filename(), std::string(Source::load(code).text()));
        const std::optional<machines::MachineKind> kind = machines::machine_for_target(machine.target);
        return kind ? on_simulator(*kind, text, input, machine) : as_intermediate_code(text, input, machine);
    } catch (const BrokenTool& broken) {
        return {broken.result};
    } catch (const InputError& error) {
        return unloadable(error.what());
    }
}

} // namespace quadc::judge
