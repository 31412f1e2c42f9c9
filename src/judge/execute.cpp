// One function for each kind of machine.
#include "judge/execute.h"

#include "judge/compare.h"
#include "machines/intermediate.h"
#include "machines/native.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <charconv>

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

/// The count that qemu's plugin prints last.
std::uint64_t counted_instructions(std::string_view errors) {
    constexpr std::string_view label = "instructions: ";
    std::uint64_t count = 0;
    if (const std::size_t at = errors.rfind(label); at != std::string_view::npos) {
        std::from_chars(errors.data() + at + label.size(), errors.data() + errors.size(), count);
    }
    return count;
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

Execution natively(const fs::path& code, const std::string& input, const Machine& machine, Workspace& workspace) {
    const fs::path scratch = workspace.path() / ".link";
    fs::remove_all(scratch); // whatever the compiler may have put there
    make_folder(scratch);
    const bool counts = machine.measures_cost && machine.target != "llvm";
    machines::NativeOptions options{counts};
    options.run_tool = [&](const CommandLine& command) { return run_tool_on_code(command, workspace); };
    const ProcessResult done = workspace.run(machines::prepare_native(machine.target, code, scratch, options), input);
    // lli finds a missing function only when it links the code.
    if (machine.target == "llvm" && done.status == 1 && done.errors.find("lli: ") != std::string::npos) {
        return unloadable(done.errors);
    }
    Execution execution = from_process(done, machine.limits);
    execution.result.cost = counts ? static_cast<double>(counted_instructions(done.errors)) : 0;
    return execution;
}

} // namespace

machines::SimulateOptions simulation_for(const Machine& machine) {
    return {.weights = machine.weights,
            .max_steps = machine.most_steps(),
            .max_output = machine.limits.output_bytes,
            .check_convention = machine.checks_convention};
}

Execution execute(const fs::path& code, const std::string& input, const Machine& machine, Workspace& workspace) {
    if (!machine.runner.empty()) {
        return from_process(workspace.run(machine.runner, {{"{output}", code}}, input), machine.limits);
    }
    try {
        if (machines::is_native_target(machine.target)) {
            return natively(code, input, machine, workspace);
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
