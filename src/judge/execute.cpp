// One function for each kind of machine.
#include "judge/execute.h"

#include "judge/compare.h"
#include "machines/intermediate.h"
#include "machines/native.h"
#include "support/failure.h"

#include <fmt/format.h>

#include <charconv>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

Execution unloadable(std::string_view complaint) {
    return {{Verdict::CompileError, "the compiler's output is not valid code\n" + excerpt(complaint)}};
}

machines::SimulateOptions simulation_for(const Machine& machine) {
    return {.weights = machine.weights,
            .max_steps = machine.most_steps(),
            .max_output = machine.limits.output_bytes,
            .check_convention = machine.checks_convention};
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
        return {abnormal_end(done, "the program", limits)};
    }
    return {{}, std::move(done.output), done.status};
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

Execution natively(const fs::path& code, const std::string& input, const Machine& machine, const Workspace& workspace) {
    const fs::path scratch = workspace.path() / ".link";
    fs::remove_all(scratch); // whatever the compiler may have put there
    make_folder(scratch);
    const bool counts = machine.measures_cost && machine.target != "llvm";
    const ProcessResult done = workspace.run(machines::prepare_native(machine.target, code, scratch, {counts}), input);
    if (machine.target == "llvm" && done.status == 1 && done.errors.find("lli: ") != std::string::npos) {
        return unloadable(done.errors);
    }
    Execution execution = from_process(done, machine.limits);
    execution.result.cost = counts ? static_cast<double>(counted_instructions(done.errors)) : 0;
    return execution;
}

} // namespace

Execution execute(const fs::path& code, const std::string& input, const Machine& machine, const Workspace& workspace) {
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
    } catch (const InputError& error) {
        return unloadable(error.what());
    }
}

} // namespace quadc::judge
