// The sections from the quadruples on. Most are what the command line prints with the matching option.
#include "compiler/compile.h"
#include "compiler/output.h"
#include "ir/printer.h"
#include "ir/walk.h"
#include "lab/explain/pass_differences.h"
#include "lab/explain/sections.h"
#include "lab/views/views.h"
#include "opt/passes.h"
#include "support/failure.h"
#include "support/json.h"
#include "support/lists.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace quadc::lab::explain {
namespace {

constexpr std::size_t most_difference_bytes = 6 << 20;
constexpr std::size_t most_items_in_analysis = 200'000;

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

Json offset_json(Offset position) {
    return position == no_offset ? Json() : Json(position);
}

/// For each function, the source from its name to its last quadruple. Inlining would mix these up, so the module must
/// not have been optimised.
Json extents_of(const ir::Module& module) {
    const ir::ModuleNames names(module);
    Json extents = Json::array();
    for (const ir::FunctionId id : module.functions.ids()) {
        const ir::Function& function = module.functions[id];
        std::vector<Offset> positions{function.position};
        ir::for_each_quad(function, [&](const ir::Quad& quad) { positions.push_back(quad.position); });
        std::erase(positions, no_offset);
        if (!function.is_external() && !positions.empty()) {
            const auto [first, last] = std::ranges::minmax(positions);
            extents.push_back({{"name", names.functions[id]}, {"begin", first}, {"end", last + 1}});
        }
    }
    return extents;
}

} // namespace

void add_quadruples(PageData& data, Compilation& compilation) {
    data.add("level", std::to_string(compilation.request.options.level));
    data.add("quads", ir::print_json(compilation.optimised(), compilation.request.source));
    data.add("extents", json_text(extents_of(*compilation.lowered)));
}

void add_backpatching(PageData& data, Compilation& compilation) {
    const Request& request = compilation.request;
    Json steps = Json::object();
    const auto record_as = [&](std::string_view name) {
        Json& list = steps[name] = Json::array();
        return [&list](const TraceStep& step) {
            list.push_back({{"action", step.action}, {"text", step.text}, {"offset", offset_json(step.position)}});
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

void add_passes(PageData& data, Compilation& compilation) {
    compiler::Options options = compilation.request.options;
    options.level = options.level == 0 ? 2 : options.level; // at -O0 there would be nothing to see
    Json runs = Json::array();
    Json missed = Json::array();
    Json remarks = Json::array();
    Json descriptions = Json::object();
    PassDifferences differences(*compilation.lowered);
    std::size_t bytes = 0;
    options.optimiser.remark = [&](const opt::Remark& remark) {
        (remark.is_missed ? missed : remarks)
            .push_back({{"pass", remark.pass}, {"text", remark.text}, {"offset", offset_json(remark.position)}});
    };
    options.optimiser.observer = [&](const opt::PassRun& run, const ir::Module& module) {
        const bool is_left_out = bytes > most_difference_bytes;
        const Difference difference = is_left_out ? Difference() : differences.after(run, module);
        bytes += difference.text.size();
        descriptions[std::string(run.pass)] = opt::pass_named(run.pass).description;
        runs.push_back({{"pass", run.pass},
                        {"subject", run.function},
                        {"difference", is_left_out ? Json() : Json(difference.text)},
                        {"offsets", transformed(difference.positions, offset_json)},
                        {"remarks", std::exchange(remarks, Json::array())}});
    };
    std::ignore = compiler::optimise(*compilation.lowered, options);
    if (bytes > most_difference_bytes) {
        data.leave_out(
            fmt::format("What the later passes changed, beyond {} MiB of lines.", most_difference_bytes >> 20));
    }
    data.add("passes", json_text({{"level", options.level},
                                  {"descriptions", std::move(descriptions)},
                                  {"runs", std::move(runs)},
                                  {"missed", std::move(missed)}}));
}

void add_machine_code(PageData& data, Compilation& compilation) {
    const Request& request = compilation.request;
    const auto json_for = [&](std::string_view target) {
        return machine_json(request.source, options_for(request, target));
    };
    data.add("machines", "[" + joined(machines_for(request), ",", json_for) + "]");
}

void add_analyses(PageData& data, Compilation& compilation) {
    const auto json_for = [&](std::string_view view) {
        try {
            return views::view_json(view, compilation.optimised(), compilation.request.source, most_items_in_analysis);
        } catch (const InputError& error) {
            return json_text({{"view", view}, {"functions", Json::array()}, {"refusal", error.what()}});
        }
    };
    data.add("analyses", "[" + joined(std::array{"reaching", "live", "available", "dominators"}, ",", json_for) + "]");
}

} // namespace quadc::lab::explain
