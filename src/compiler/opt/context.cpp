// Makes analyses on demand.
#include "opt/context.h"

#include "opt/edit/arrange.h"
#include "opt/edit/ssa.h"

namespace quadc::opt {

Program::Program(Module& program_module, const Options& program_options)
    : module(program_module), options(program_options), costs(program_options.costs) {
    constexpr std::int64_t for_any_program = 24'000;
    const int size = options.is_optimising() ? size_of(module) : 0;
    allowance_ = costs.is_cramped ? 0 : for_any_program + size / 8;
    moving_allowance_ = for_any_program + size / 2;
}

void Program::analyse() {
    call_graph = CallGraph(module);
    summaries = summarise_effects(module, call_graph);
    call_counts.resize(module.functions.size());
    for (const FunctionId function : module.functions.ids()) {
        call_counts[function] = static_cast<int>(call_graph.callers(function).size());
    }
    constant_globals.reset();
    for (const GlobalId global : module.globals.ids()) {
        if (module.globals[global].is_constant) {
            constant_globals.set(bit_of(global));
        }
    }
}

bool Program::may_grow(std::int64_t quads) {
    if (quads > allowance_) {
        return false;
    }
    allowance_ -= std::max<std::int64_t>(quads, 0);
    return true;
}

bool Program::may_move(std::int64_t quads) {
    if (quads > moving_allowance_) {
        return false;
    }
    moving_allowance_ -= quads;
    return true;
}

bool Program::runs_once(FunctionId function) const {
    return module.functions[function].name == "main" && call_graph.callers(function).empty();
}

void Program::say(bool is_missed, Offset position, std::string_view pattern, fmt::format_args arguments) const {
    if (options.remark) {
        options.remark({pass, is_missed, position, fmt::vformat(pattern, arguments)});
    }
}

Context::Context(Program& whole_program, FunctionId function_id)
    : Context(whole_program, function_id, arrange(whole_program.module.functions[function_id])) {}

Context::Context(Program& whole_program, FunctionId function_id, Flow known_flow)
    : program(whole_program), costs(program.costs), id(function_id), function(program.module.functions[id]),
      flow_(std::move(known_flow)) {}

const IdVector<BlockId, double>& Context::frequencies() {
    return frequencies_ ? *frequencies_ : frequencies_.emplace(estimate_frequencies(flow_));
}

const IdVector<TempId, Usage>& Context::usage() {
    return usage_ ? *usage_ : usage_.emplace(find_usage(function));
}

/// Where integers are unbounded, the limits of 32 bits stand for infinity. A pass that compares a range with a constant
/// near those limits could take them for numbers.
const Ranges& Context::ranges() {
    const auto is_huge = [](Operand value) {
        return value.is_int() && std::abs(std::int64_t{value.int_value()}) >= 1 << 30;
    };
    if (!ranges_) {
        ranges_.emplace(function, flow_, definitions(), costs.wraps);
        ranges_assume_wrapping_ = !costs.wraps && has_quad(function, [&](const Quad& quad) {
            return is_huge(quad.arg1) || is_huge(quad.arg2);
        });
    }
    has_assumed_wrapping |= ranges_assume_wrapping_;
    return *ranges_;
}

Definitions& Context::definitions() {
    return definitions_ ? *definitions_ : definitions_.emplace(function);
}

Operand Context::value_on_edge(Operand value, Edge edge) {
    if (!value.is_temp() || definitions().block(value) < edge.to) {
        return value;
    }
    const Quad quad = definitions().of(value);
    const bool is_input = quad.op == Op::Phi && definitions().block(value) == edge.to;
    return is_input ? input_from(function, quad, edge.from) : Operand();
}

void Context::settle(Change change) {
    if (change == Change::None) {
        return;
    }
    ranges_.reset();
    usage_.reset();
    if (!std::exchange(keeps_definitions_, false)) {
        definitions_.reset();
    }
    if (change == Change::Flow) {
        frequencies_.reset();
        flow_ = arrange(function);
    }
    if (!function.is_ssa) {
        construct_ssa(function, flow_);
    }
}

void Context::renumber_if_sparse() {
    const std::size_t quad_count = function.parameters.size() + function.quad_count();
    if (function.temps.size() > quad_count + quad_count / 2) {
        compact(function);
        settle(Change::Quads);
    }
}

} // namespace quadc::opt
