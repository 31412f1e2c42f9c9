// Chains the stages, and refuses what a target cannot do before any pass has had the chance to hide it.
#include "compiler/compile.h"

#include "compiler/code_json.h"
#include "compiler/front_end.h"
#include "compiler/messages.h"
#include "compiler/runtime.h"
#include "ir/printer.h"
#include "ir/verifier.h"
#include "support/failure.h"

#include <fmt/format.h>

namespace quadc::compiler {
namespace {

const target::Target& target_named(std::string_view name) {
    const target::Target* target = target::find_target(name);
    if (target == nullptr) {
        throw UsageError(fmt::format("there is no target '{}'", name));
    }
    return *target;
}

bool uses_float(const ir::Function& function, const ir::Quad& quad) {
    bool found = quad.type == ir::Type::F32 || ir::result_type(quad) == ir::Type::F32;
    ir::for_each_use(function, quad, [&](ir::Operand use) { found |= function.type_of(use) == ir::Type::F32; });
    return found;
}

bool casts_address(const ir::Function& function, const ir::Quad& quad) {
    const bool is_null = quad.arg1.is_int(0);
    return quad.op == ir::Op::Cast && !is_null &&
           (quad.type == ir::Type::Ptr || function.type_of(quad.arg1) == ir::Type::Ptr);
}

/// Where the module first does something, if it does.
std::optional<Offset> first_place(const ir::Module& module, bool (*does)(const ir::Function&, const ir::Quad&)) {
    for (const ir::Function& function : module.functions) {
        for (const ir::Block& block : function.blocks) {
            for (const ir::Quad& quad : block.quads) {
                if (does(function, quad)) {
                    return quad.position;
                }
            }
        }
    }
    return std::nullopt;
}

/// A parameter that nothing reads is in no quadruple, but would still need a register.
std::optional<Offset> first_float(const ir::Module& module) {
    if (const std::optional<Offset> place = first_place(module, uses_float)) {
        return place;
    }
    for (const ir::Function& function : module.functions) {
        const auto is_float = [&](ir::TempId parameter) { return function.type_of(parameter) == ir::Type::F32; };
        if (!function.is_external() && std::ranges::any_of(function.parameters, is_float)) {
            return function.position;
        }
    }
    return std::nullopt;
}

void check_fit(const ir::Module& module, const target::Target& target, Diagnostics& diagnostics) {
    if (const auto place = target.why_no_float.empty() ? std::nullopt : first_float(module)) {
        diagnostics.error(point_at(*place), messages::no_float, target.name, target.why_no_float);
    }
    if (const auto place = target.why_no_address_casts.empty() ? std::nullopt : first_place(module, casts_address)) {
        diagnostics.error(point_at(*place), messages::no_address_casts, target.name, target.why_no_address_casts);
    }
}

void check_format(const Options& options) {
    const bool is_graph = options.emit == Stage::Tree || options.emit == Stage::Ast || options.emit == Stage::Cfg;
    if (!is_graph && (options.format == Format::Dot || options.format == Format::Svg)) {
        throw UsageError("only trees and graphs can be drawn: use --emit tree, ast or cfg with this --format");
    }
}

std::optional<std::string> view_front_stage(const Source& source, const Options& options, Diagnostics& diagnostics) {
    std::optional<std::string> text = view(source, options, diagnostics);
    if (!text) {
        suggest_language(source, options, diagnostics);
    }
    return text;
}

} // namespace

std::vector<std::string_view> target_names() {
    std::vector<std::string_view> names{quads_target};
    for (const target::Target& target : target::all_targets()) {
        names.push_back(target.name);
    }
    return names;
}

std::string_view suffix_of(std::string_view target) {
    return target == quads_target ? ".quads" : target_named(target).suffix;
}

std::optional<ir::Module> read_program(const Source& source, const Options& options, Diagnostics& diagnostics) {
    std::optional<ir::Module> module = translate(source, options, diagnostics);
    if (!module) {
        suggest_language(source, options, diagnostics);
        return std::nullopt;
    }
    if (options.verify) {
        ir::verify(*module, "lowering");
    }
    if (const target::Target* target = target::find_target(options.target)) {
        check_fit(*module, *target, diagnostics);
    }
    return diagnostics.has_errors() ? std::nullopt : std::move(module);
}

opt::Report optimise(ir::Module& module, const Options& options) {
    opt::Options optimiser = options.optimiser;
    optimiser.level = options.level;
    optimiser.verify = options.verify;
    if (const target::Target* target = target::find_target(options.target)) {
        optimiser.costs = target->costs;
    }
    opt::Report report = opt::optimise(module, optimiser);
    if (optimiser.time_passes && optimiser.print) {
        optimiser.print(opt::describe_times(report));
    }
    return report;
}

target::Assembly generate(ir::Module module, const Source& source, const Options& options) {
    if (options.target == quads_target) {
        return {ir::print(module)};
    }
    const target::Target& target = target_named(options.target);
    link_runtime(module, target, options.level);
    if (options.verify) {
        ir::verify(module, "linking");
    }
    return target.emit(module, {options.level, &source, options.verify, options.backpatch_trace});
}

std::optional<std::string> compile(const Source& source, const Options& options, Diagnostics& diagnostics) {
    check_format(options);
    if (options.emit < Stage::Quads) {
        return view_front_stage(source, options, diagnostics);
    }
    std::optional<ir::Module> module = read_program(source, options, diagnostics);
    if (!module) {
        return std::nullopt;
    }
    optimise(*module, options);
    if (options.emit == Stage::Cfg) {
        return ir::print_flow_graphs(*module, source, options.format);
    }
    if (options.emit == Stage::Quads) {
        return options.format == Format::Json ? ir::print_json(*module, source) : ir::print(*module);
    }
    target::Assembly assembly = generate(std::move(*module), source, options);
    return options.format == Format::Json ? code_json(assembly, source, options.target) : std::move(assembly.text);
}

} // namespace quadc::compiler
