// Registers each kind of intermediate code, and runs it on its own simulator or on the interpreter.
#include "machines/intermediate.h"

#include "machines/run.h"
#include "support/failure.h"

#include <map>

namespace quadc::machines {
namespace {

std::map<std::string_view, CodeSimulator>& own_simulators() {
    static std::map<std::string_view, CodeSimulator> simulators;
    return simulators;
}

std::map<std::string_view, SubjectLoader>& subject_loaders() {
    static std::map<std::string_view, SubjectLoader> loaders;
    return loaders;
}

Simulation::Ending ending_of(const ir::Execution& execution, const Console& console, const SimulateOptions& options) {
    using enum Simulation::Ending;
    if (!execution.fault) {
        return Exited;
    }
    if (options.max_steps > 0 && execution.steps >= options.max_steps) {
        return OutOfSteps;
    }
    return options.max_output > 0 && console.output().size() > options.max_output ? TooMuchOutput : Faulted;
}

/// The place in the source that a place in the code was compiled from, or no_offset.
Offset position_in_source(Offset position, const Source& code, const SimulateOptions& options) {
    if (options.source == nullptr || position == no_offset) {
        return no_offset;
    }
    const std::size_t line = code.line_of(position) - 1;
    return line < options.positions.size() ? options.positions[line] : no_offset;
}

Profile profile_of(const ir::Execution& execution, const Source& code, const SimulateOptions& options) {
    const Source& written = options.source != nullptr ? *options.source : code;
    Profile::Column column{"cost", static_cast<Cost>(execution.steps), std::vector<Cost>(written.line_count())};
    for (const auto& [in_code, steps] : execution.profile) {
        const Offset position = options.source != nullptr ? position_in_source(in_code, code, options) : in_code;
        if (position != no_offset) {
            column.by_line[written.line_of(position) - 1] += static_cast<Cost>(steps);
        }
    }
    return {.columns = {std::move(column)}};
}

/// An error at the fault's line of the source if that is known, and otherwise at its place in the code.
std::string describe_fault(ir::Execution execution, const Source& code, const SimulateOptions& options) {
    const Offset position = position_in_source(execution.fault->position, code, options);
    if (position == no_offset) {
        return render(fault_diagnostics(execution), code);
    }
    execution.fault->position = position;
    return render(fault_diagnostics(execution), *options.source);
}

Simulation interpret_code(std::string_view language, const Source& code, Console& console,
                          const SimulateOptions& options) {
    Diagnostics diagnostics;
    const std::optional<ir::Module> module = compiler::read_program(
        code, {.language = std::string(language), .target = std::string(compiler::quads_target)}, diagnostics);
    if (module) {
        check_complete(*module, diagnostics);
    }
    if (!module || diagnostics.has_errors()) {
        return {Simulation::Ending::NotLoaded, exit_status::bad_input, render(diagnostics, code)};
    }
    const ir::Execution execution = interpret_with(*module, console, options);
    Simulation simulation{ending_of(execution, console, options), execution.status};
    if (execution.fault) {
        simulation.status = exit_status::bad_input;
        simulation.errors = describe_fault(execution, code, options);
    }
    simulation.instructions = execution.steps;
    simulation.cost = static_cast<Cost>(execution.steps);
    simulation.statistics = {{"instructions", simulation.cost}};
    if (options.profile) {
        simulation.profile = profile_of(execution, code, options);
    }
    return simulation;
}

} // namespace

void add_intermediate_code(IntermediateCode code) {
    const lang::Dialect settings{.name = code.target.name,
                                 .suffixes = code.target.suffix,
                                 .default_target = code.default_target,
                                 .open_points = code.open_points};
    syntax::add_code_language(settings, std::move(code.reader));
    if (code.simulator != nullptr) {
        own_simulators()[code.target.name] = code.simulator;
    }
    subject_loaders()[code.target.name] = code.load_subject;
    target::add_target(std::move(code.target));
}

bool is_intermediate_target(std::string_view target) {
    const lang::Dialect* dialect = syntax::find_dialect(target);
    return dialect != nullptr && syntax::language_of(*dialect).is_code();
}

bool has_own_simulator(std::string_view target) {
    return own_simulators().contains(target);
}

SubjectLoader subject_loader(std::string_view target) {
    return subject_loaders().contains(target) ? subject_loaders().at(target) : nullptr;
}

Simulation run_intermediate(std::string_view target, const Source& code, Console& console,
                            const SimulateOptions& options) {
    return has_own_simulator(target) ? own_simulators().at(target)(code, console, options)
                                     : interpret_code(target, code, console, options);
}

} // namespace quadc::machines
