// Compile-time function evaluation: a call with constant arguments is run on the interpreter, and replaced by its
// value.
//
// The rewrite is legal when that run returns, without a trap, without input or output, and without using any memory but
// constants and its own locals. The run is itself the proof that this call returns, even if others of the same function
// do not. A call that takes too many steps is left for run time. The interpreter's integers wrap, so the target's must.
#include "ir/interpreter/constant_call.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

bool is_worth_evaluating(const Context& context, const Quad& quad) {
    const auto is_constant = [](Operand value) { return value.is_number() || value.is_global(); };
    return context.costs.wraps && !context.summary_of(quad).changes_state() &&
           (quad.defined() || context.summary_of(quad).may_not_return) &&
           std::ranges::all_of(context.function.arguments(quad), is_constant);
}

std::optional<Operand> evaluate_within_budget(Context& context, const Quad& call) {
    Program& program = context.program;
    // No one call may use up the program's steps, and a short one is always allowed.
    const std::int64_t steps = program.evaluation_steps / 4 + 64;
    std::int64_t steps_left = steps;
    const std::optional<Operand> value =
        ir::evaluate_call(program.module, call.arg1.function(), context.function.arguments(call), steps_left);
    program.evaluation_steps -= std::min(steps - std::max<std::int64_t>(steps_left, 0), program.evaluation_steps);
    const std::string& name = context.callee_of(call).name;
    if (value) {
        program.remark(call.position, "evaluated this call of '{}' at compile time", name);
    } else if (steps_left < 0) {
        program.missed(call.position, "this call of '{}' takes too long to evaluate at compile time", name);
    }
    return value;
}

} // namespace

Change evaluate_calls(Context& context) {
    bool has_changed = false;
    for_each_call(context.function, [&](Quad& quad) {
        const auto value = is_worth_evaluating(context, quad) ? evaluate_within_budget(context, quad) : std::nullopt;
        if (value && !quad.defined()) {
            // The value is not used, and dead-code elimination will delete this copy.
            quad.type = context.function.type_of(*value);
            quad.result = context.function.add_temp(quad.type);
        }
        if (value) {
            set_copy(quad, *value);
            has_changed = true;
        }
    });
    return change_if(has_changed);
}

} // namespace quadc::opt
