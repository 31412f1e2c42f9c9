// The page's data from the quadruples on. Each part is what the command line gives with the matching option.
#include "compiler/back_end.h"
#include "compiler/output.h"
#include "ir/interpreter.h"
#include "ir/printer.h"
#include "lab/explain/sections.h"
#include "machines/run.h"
#include "support/failure.h"
#include "support/json.h"
#include "support/text.h"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace quadc::lab::explain {
namespace {

constexpr std::size_t most_difference_bytes = 6 << 20;
constexpr std::uint64_t most_output_bytes = 16 << 20;

std::array<std::string_view, 3> machines_for(const Request& request) {
    return {"mm", "mips", request.options.target == "riscv32" ? "riscv32" : "riscv64"};
}

compiler::Options options_for(const Request& request, std::string_view target) {
    compiler::Options options = request.options;
    options.target = target;
    options.format = Format::Json;
    return options;
}

/// What `--emit asm --format json` prints, or the target and why it refuses the program.
std::string machine_json(const Source& source, const compiler::Options& options) {
    Diagnostics diagnostics;
    std::string reason;
    try {
        if (std::optional<std::string> json = compiler::compile_to_text(source, options, diagnostics)) {
            return std::move(*json);
        }
        reason = diagnostics.all().back().text;
    } catch (const InputError& error) {
        reason = error.what();
    }
    return json_text({{"target", options.target}, {"lines", Json::array()}, {"refusal", reason}});
}

Json placed(Offset position, Json item) {
    item["offset"] = position == no_offset ? Json() : Json(position);
    return item;
}

struct Heat {
    std::string unit;
    std::vector<machines::Cost> by_line;
    std::string ending;
};

Heat simulated_heat(const Request& request, machines::MachineKind machine, ir::Module module) {
    target::Assembly assembly = compiler::generate(std::move(module), request.source, request.options);
    const machines::Simulation run =
        machines::run_quietly(machine, Source("code", std::move(assembly.text)), *request.input,
                              {.weights = compiler::weights_of(request.options),
                               .max_steps = request.max_steps,
                               .max_output = most_output_bytes,
                               .profile = true,
                               .source = &request.source,
                               .positions = assembly.positions});
    return {machine == machines::MachineKind::Mips          ? "cycles on MIPS"
            : machine == machines::MachineKind::MiniMachine ? "MiniMachine instructions"
                                                            : "cycles on RISC-V",
            run.profile.time_by_line(), run.errors.substr(0, run.errors.find('\n'))};
}

Heat interpreted_heat(const Request& request, const ir::Module& module) {
    Console console(*request.input);
    const std::uint64_t max_steps = request.max_steps > 0 ? request.max_steps : UINT64_MAX;
    const ir::Execution run = ir::interpret(module, console, {max_steps, true, most_output_bytes});
    Heat heat{"quadruples", std::vector<machines::Cost>(request.source.line_count()), run.fault ? run.fault->text : ""};
    for (const auto& [position, steps] : run.profile) {
        if (position != no_offset) {
            heat.by_line[request.source.line_of(position) - 1] += static_cast<machines::Cost>(steps);
        }
    }
    return heat;
}

} // namespace

void add_code(PageData& data, const Request& request, const ir::Module& module) {
    const ir::Module optimised = compiler::optimise(module, request.options);
    data.add("level", std::to_string(request.options.level));
    data.add("quads", ir::print_json(optimised, request.source));
    const auto json_for = [&](std::string_view target) {
        return machine_json(request.source, options_for(request, target));
    };
    data.add("machines", "[" + joined(machines_for(request), ",", json_for) + "]");
}

void add_backpatching(PageData& data, const Request& request) {
    Json steps = Json::object();
    const auto record_as = [&](std::string_view name) {
        Json& list = steps[name] = Json::array();
        return [&list](const TraceStep& step) {
            list.push_back(placed(step.position, {{"action", step.action}, {"text", step.text}}));
        };
    };
    Diagnostics ignored;
    compiler::Options options = options_for(request, compiler::quads_target);
    options.backpatch_trace = record_as(compiler::quads_target);
    compiler::read_program(request.source, options, ignored);

    for (const std::string_view target : machines_for(request)) {
        Diagnostics refusal;
        options = options_for(request, target);
        std::optional<ir::Module> module = compiler::read_program(request.source, options, refusal);
        try {
            if (module) {
                module = compiler::optimise(std::move(*module), options);
                options.backpatch_trace = record_as(target);
                compiler::generate(std::move(*module), request.source, options);
            }
        } catch (const InputError&) {
            steps.erase(target); // the view of its code gives the reason
        }
    }
    data.add("backpatching", json_text(steps));
}

void add_passes(PageData& data, const Request& request, ir::Module module) {
    compiler::Options options = request.options;
    options.level = options.level == 0 ? 2 : options.level; // at -O0 there would be nothing to see
    Json runs = Json::array();
    Json missed = Json::array();
    Json remarks = Json::array();
    std::string difference;
    std::size_t bytes = 0;
    options.optimiser.print_after = {"all"};
    options.optimiser.print_difference = true;
    options.optimiser.print = [&](std::string_view text) { difference = text.substr(text.find('\n') + 1); };
    options.optimiser.remark = [&](const opt::Remark& remark) {
        (remark.is_missed ? missed : remarks)
            .push_back(placed(remark.position, {{"pass", remark.pass}, {"text", remark.text}}));
    };
    options.optimiser.observer = [&](const opt::PassRun& run, const ir::Module&) {
        bytes += difference.size();
        runs.push_back({{"pass", run.pass},
                        {"subject", run.function},
                        {"difference", bytes <= most_difference_bytes ? difference : ""},
                        {"remarks", std::exchange(remarks, Json::array())}});
    };
    module = compiler::optimise(std::move(module), options);
    if (bytes > most_difference_bytes) {
        data.leave_out(
            fmt::format("What the later passes changed, beyond {} MiB of lines.", most_difference_bytes >> 20));
    }
    data.add("passes", json_text({{"level", options.level}, {"runs", std::move(runs)}, {"missed", std::move(missed)}}));
}

void add_heat(PageData& data, const Request& request, ir::Module module) {
    Diagnostics obstacles;
    machines::check_complete(module, obstacles);
    const std::optional<machines::MachineKind> machine = machines::simulator_for_target(request.options.target);
    if (machine) {
        compiler::read_program(request.source, request.options, obstacles);
    }
    if (obstacles.has_errors()) {
        data.leave_out("The cost of a run: " + obstacles.all().back().text + ".");
        return;
    }
    module = compiler::optimise(std::move(module), request.options);
    const Heat heat =
        machine ? simulated_heat(request, *machine, std::move(module)) : interpreted_heat(request, module);
    data.add("heat", json_text({{"unit", heat.unit}, {"by_line", heat.by_line}, {"ending", heat.ending}}));
}

} // namespace quadc::lab::explain
