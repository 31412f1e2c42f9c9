// Sorts the phis of the two loops into kinds, and finds the values that are used in a later stage than their own.
#include "opt/loops/locality/value_plan.h"

#include <set>

namespace quadc::opt {
namespace {

// The stages that follow the code before the inner loop, which is stage 0.
constexpr int inner_loop_stage = 1;
constexpr int stage_after_loop = 2;

ValuePlan::Variable variable_of(const Function& function, const Loop& loop, const Quad& phi) {
    return {phi.defined(), input_from(function, phi, loop.preheader()), input_from(function, phi, loop.latch)};
}

/// Whether a quadruple that uses a partial sum only adds to it, or chooses between partial sums.
bool continues_sum(const Function& function, const Quad& quad, const std::set<Operand>& partial_sums) {
    const auto is_sum = [&](Operand value) { return partial_sums.contains(value); };
    switch (quad.op) {
    case Op::Add: return is_sum(quad.arg1) != is_sum(quad.arg2);
    case Op::Sub: return !is_sum(quad.arg2);
    case Op::Select: return !is_sum(quad.arg1) && std::ranges::all_of(function.arguments(quad), is_sum);
    case Op::Phi: return std::ranges::all_of(function.phi_inputs(quad), is_sum, &PhiInput::value);
    default: return false;
    }
}

/// Whether two phis are one variable, to which the inner loop adds integers, and of which only the total is used.
/// Integers wrap, so the order of the additions does not matter.
bool is_sum_over_nest(Context& context, const Stages& stages, const ValuePlan::Variable& outer,
                      const ValuePlan::Variable& inner) {
    const Function& function = context.function;
    if (inner.start != outer.phi || outer.next != inner.next || function.type_of(outer.phi) != Type::I32 ||
        context.usage()[outer.phi].count != 1) {
        return false;
    }
    std::set<Operand> partial_sums{inner.phi};
    const auto uses_sum = [&](const Quad& quad) {
        bool found = false;
        ir::for_each_use(function, quad, [&](Operand value) { found = found || partial_sums.contains(value); });
        return found && quad.defined() != inner.phi && quad.defined() != outer.phi;
    };
    for_each_quad(function, stages.inner_loops().front(), [&](const Quad& quad) {
        if (quad.defined() && uses_sum(quad)) {
            partial_sums.insert(quad.result);
        }
    });
    const auto is_other_use = [&](const Quad& quad) {
        return uses_sum(quad) &&
               !(partial_sums.contains(quad.defined()) && continues_sum(function, quad, partial_sums));
    };
    const auto is_used_after = [&](Operand value) {
        return value != inner.next && context.usage()[value.temp()].last_block > stages.outer().latch;
    };
    return partial_sums.contains(inner.next) && !any_quad(function, stages.outer(), is_other_use) &&
           std::ranges::none_of(partial_sums, is_used_after);
}

void sort_phis(const Nest& nest, const Stages& stages, ValuePlan& plan) {
    const Function& function = nest.context.function;
    const Loop& inner = stages.inner_loops().front();
    for (const Quad& phi : phis(function.blocks[stages.outer().header])) {
        if (const InductionVariable* const counter = outer_induction_variable(nest, phi.result)) {
            plan.outer_counters.push_back(*counter);
        } else {
            plan.carried.push_back(variable_of(function, stages.outer(), phi));
        }
    }
    for (const Quad& phi : phis(function.blocks[inner.header])) {
        const ValuePlan::Variable variable = variable_of(function, inner, phi);
        const auto outer = std::ranges::find_if(plan.carried, [&](const ValuePlan::Variable& other) {
            return is_sum_over_nest(nest.context, stages, other, variable);
        });
        if (outer != plan.carried.end()) {
            plan.sums.push_back({variable.phi, outer->start, variable.next});
            plan.carried.erase(outer);
        } else {
            (is_shared(nest, phi.result) ? plan.shared : plan.expanded).push_back(variable);
        }
    }
}

/// For each temporary that the nest uses, the last stage that does. The headers' phis count as the plan will treat
/// them.
std::map<TempId, int> find_last_stages(const Function& function, const Stages& stages, const ValuePlan& plan) {
    std::map<TempId, int> last_stages;
    const auto note = [&](Operand value, int stage) {
        if (value.is_temp()) {
            last_stages[value.temp()] = std::max(last_stages[value.temp()], stage);
        }
    };
    for (const BlockId block : stages.outer().blocks()) {
        const bool is_header = block == stages.outer().header || block == stages.inner_loops().front().header;
        for (const Quad& quad : function.blocks[block].quads) {
            if (!(is_header && quad.op == Op::Phi) && !(block == stages.outer().latch && quad.op == Op::Branch)) {
                ir::for_each_use(function, quad, [&](Operand value) { note(value, stages.stage_of(block)); });
            }
        }
    }
    for (const auto* variables : {&plan.shared, &plan.expanded}) {
        for (const ValuePlan::Variable& variable : *variables) {
            note(variable.next, inner_loop_stage);
        }
    }
    for (const ValuePlan::Variable& variable : plan.carried) {
        note(variable.next, stage_after_loop);
    }
    return last_stages;
}

void plan_first_stage(const Nest& nest, const Stages& stages, std::map<TempId, int>& last_stages, ValuePlan& plan) {
    const Function& function = nest.context.function;
    std::set<Operand> known;
    for (const InductionVariable& counter : plan.outer_counters) {
        known.insert(counter.phi);
    }
    for (const BlockId block : BlockRange{stages.outer().header, stages.inner_loops().front().preheader()}) {
        for (const Quad& quad : function.blocks[block].quads) {
            if (!quad.defined() || (block == stages.outer().header && quad.op == Op::Phi)) {
                continue;
            }
            bool is_cheap = ir::is_pure(quad.op) && !ir::may_trap(quad.op);
            ir::for_each_use(function, quad, [&](Operand value) {
                is_cheap = is_cheap && (nest.is_symbol(value) || known.contains(value));
            });
            if (is_cheap) {
                known.insert(quad.result);
                plan.recomputed.push_back(quad);
            } else if (last_stages[quad.defined()] >= inner_loop_stage) {
                plan.early_values.push_back(quad.defined());
            }
        }
    }
}

} // namespace

std::optional<ValuePlan> plan_values(const Nest& nest, const Stages& stages) {
    const Function& function = nest.context.function;
    ValuePlan plan;
    sort_phis(nest, stages, plan);
    if (std::ranges::any_of(plan.carried,
                            [&](const auto& variable) { return is_needed_early(function, stages, variable.phi); })) {
        return std::nullopt;
    }
    std::map<TempId, int> last_stages = find_last_stages(function, stages, plan);
    plan_first_stage(nest, stages, last_stages, plan);
    for_each_quad(function, stages.inner_loops().front(), [&](const Quad& quad) {
        const auto is_result = [&](const ValuePlan::Variable& variable) { return variable.next == quad.result; };
        if (quad.defined() && last_stages[quad.defined()] == stage_after_loop &&
            std::ranges::none_of(plan.expanded, is_result) && std::ranges::none_of(plan.shared, is_result)) {
            plan.late_values.push_back(quad.defined());
        }
    });
    return plan;
}

} // namespace quadc::opt
