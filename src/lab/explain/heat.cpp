// Runs the program, and divides the cost of the run among the lines of the source. The total is the one that
// `quadc run --stats` prints. The cost of a library function is charged to the line that called it.
#include "compiler/back_end.h"
#include "lab/explain/sections.h"
#include "machines/intermediate.h"
#include "machines/listing.h"
#include "machines/run.h"
#include "support/failure.h"
#include "support/json.h"

#include <cmath>
#include <map>
#include <numeric>
#include <utility>

namespace quadc::lab::explain {
namespace {

using machines::Cost;
using machines::MachineKind;

struct Heat {
    std::string unit;
    Cost total = 0;
    std::vector<Cost> by_line{};
    std::string ending{}; ///< why the program did not exit
};

/// Runs a machine one instruction at a time. Whenever an instruction that has no source line runs, it notes the last
/// line that ran before it.
class LineWatcher final : public machines::Machine {
public:
    LineWatcher(machines::Machine& machine, const machines::Listing& listing) : machine_(machine) {
        for (std::size_t instruction = 0; instruction < listing.map.places.size(); ++instruction) {
            lines_.push_back(listing.source_line(instruction));
        }
        runs_after_line_.resize(lines_.size());
    }

    machines::Stop run(std::uint64_t most, machines::Terminal& terminal) override {
        for (; most > 0; --most) {
            note(machine_.next_instruction());
            if (machines::Stop stop = machine_.run(1, terminal); stop.reason != machines::Stop::Reason::Paused) {
                return stop;
            }
        }
        return {};
    }

    /// Shares the cost of each instruction without a line among the lines that led to it, in proportion to its runs.
    void charge_callers(std::vector<Cost>& by_line) const {
        const machines::Accounts counted = accounts();
        const std::vector<Cost>& costs =
            counted.timing.empty() ? counted.cost_by_instruction : counted.timing.front().by_instruction;
        for (std::size_t instruction = 0; instruction < std::min(costs.size(), lines_.size()); ++instruction) {
            Cost runs_left = 0;
            for (const auto& [line, runs] : runs_after_line_[instruction]) {
                runs_left += runs;
            }
            Cost cost_left = costs[instruction];
            for (const auto& [line, runs] : runs_after_line_[instruction]) {
                // Modelled cycles differ from one run of an instruction to the next, so a share may need rounding.
                const Cost share = runs == runs_left ? cost_left : std::floor(cost_left / runs_left * runs);
                cost_left -= share;
                runs_left -= runs;
                if (line > 0) {
                    by_line[line - 1] += share;
                }
            }
        }
    }

    void reset() override { machine_.reset(); }
    std::uint64_t steps() const override { return machine_.steps(); }
    std::size_t next_instruction() const override { return machine_.next_instruction(); }
    std::string describe(std::size_t instruction) const override { return machine_.describe(instruction); }
    const machines::CodeMap& code_map() const override { return machine_.code_map(); }
    machines::Accounts accounts() const override { return machine_.accounts(); }
    machines::Callers callers() const override { return machine_.callers(); }

private:
    void note(std::size_t instruction) {
        if (instruction >= lines_.size()) {
            return;
        }
        if (lines_[instruction] > 0) {
            last_line_ = lines_[instruction];
        } else {
            ++runs_after_line_[instruction][last_line_];
        }
    }

    machines::Machine& machine_;
    std::vector<int> lines_;                           ///< for each instruction, or 0
    std::vector<std::map<int, Cost>> runs_after_line_; ///< for each instruction
    int last_line_ = 0;
};

std::string unit_of(MachineKind kind) {
    switch (kind) {
    case MachineKind::MiniMachine: return "MiniMachine instructions";
    case MachineKind::Mips: return "cycles on MIPS";
    default: return "cycles on RISC-V";
    }
}

/// The message of the first error, without the name of the file.
std::string ending_of(const machines::Simulation& run) {
    constexpr std::string_view label = "error: ";
    const std::string first_line = run.errors.substr(0, run.errors.find('\n'));
    const std::size_t found = first_line.find(label);
    return found == std::string::npos ? first_line : first_line.substr(found + label.size());
}

/// The first column of a profile has cycles where the machine models them, and otherwise the cost.
Heat heat_from(const machines::Simulation& run, std::string unit) {
    if (run.profile.columns.empty()) {
        throw InputError(ending_of(run));
    }
    return {std::move(unit), run.profile.columns.front().total, run.profile.time_by_line(), ending_of(run)};
}

Heat heat_on_machine(MachineKind kind, const Source& code, Console& console, const machines::SimulateOptions& options) {
    Diagnostics diagnostics;
    const std::unique_ptr<machines::Machine> machine = machines::load_machine(kind, code, options, diagnostics);
    if (!machine) {
        throw InputError(diagnostics.all().back().text);
    }
    LineWatcher watcher(*machine, {code, machine->code_map(), options.source, options.positions});
    Heat heat = heat_from(machines::run_loaded(watcher, code, console, options), unit_of(kind));
    watcher.charge_callers(heat.by_line);
    return heat;
}

Heat heat_in_interpreter(const ir::Module& module, const Source& source, Console& console,
                         const machines::SimulateOptions& options) {
    const ir::Execution run = machines::interpret_with(module, console, options);
    Heat heat{"quadruples", static_cast<Cost>(run.steps), std::vector<Cost>(source.line_count()),
              run.fault ? run.fault->text : ""};
    for (const auto& [position, steps] : run.profile) {
        if (position != no_offset) {
            heat.by_line[source.line_of(position) - 1] += static_cast<Cost>(steps);
        }
    }
    return heat;
}

/// Throws InputError if the program cannot run on the request's target.
Heat heat_of(const Request& request) {
    constexpr std::uint64_t most_output_bytes = 16 << 20;
    const std::string& target = request.options.target;
    const std::optional<MachineKind> kind = machines::simulator_for_target(target);
    const bool is_intermediate = target != compiler::quads_target && machines::is_intermediate_target(target);
    Console console(*request.input);
    machines::SimulateOptions options{.weights = compiler::weights_of(request.options),
                                      .max_steps = request.max_steps,
                                      .max_output = most_output_bytes,
                                      .profile = true};
    if (machines::runs_as_written(request.options)) {
        return heat_from(machines::run_intermediate(target, request.source, console, options),
                         target + " instructions");
    }

    Diagnostics obstacles;
    std::optional<ir::Module> module = compiler::read_program(request.source, request.options, obstacles);
    if (module) {
        machines::check_complete(*module, obstacles);
    }
    if (obstacles.has_errors()) {
        throw InputError(obstacles.all().back().text);
    }
    module = compiler::optimise(std::move(*module), request.options);
    if (!kind && !is_intermediate) {
        return heat_in_interpreter(*module, request.source, console, options);
    }
    target::Assembly assembly = compiler::generate(std::move(*module), request.source, request.options);
    const Source code("code", std::move(assembly.text));
    options.source = &request.source;
    options.positions = assembly.positions;
    if (kind) {
        return heat_on_machine(*kind, code, console, options);
    }
    return heat_from(machines::run_intermediate(target, code, console, options), target + " instructions");
}

} // namespace

void add_heat(PageData& data, Compilation& compilation) {
    if (!compilation.request.input) {
        return;
    }
    try {
        const Heat heat = heat_of(compilation.request);
        data.add("heat", json_text({{"unit", heat.unit},
                                    {"total", heat.total},
                                    {"by_line", heat.by_line},
                                    {"outside", heat.total - std::reduce(heat.by_line.begin(), heat.by_line.end())},
                                    {"ending", heat.ending}}));
    } catch (const InputError& error) {
        data.leave_out(std::string("The cost of a run: ") + error.what() + ".");
    }
}

} // namespace quadc::lab::explain
