// Counts each quadruple by how often its block runs, and follows the chains that lead from one iteration to the next.
#include "opt/loops/analysis/work.h"

namespace quadc::opt {
namespace {

bool is_division(const Quad& quad) {
    return quad.op == Op::Div || quad.op == Op::Rem;
}

/// Later passes turn a division of integers by an invariant into a multiplication and shifts.
bool uses_divider(const Evolution& evolution, const Quad& quad) {
    return is_division(quad) && (quad.type == Type::F32 || !evolution.is_invariant(quad.arg2));
}

int latency_of(const Evolution& evolution, const Quad& quad) {
    const ir::Costs& costs = evolution.context.costs;
    if (is_division(quad) && !uses_divider(evolution, quad)) {
        return costs.multiply_high + 3 + (quad.op == Op::Rem ? costs.multiply + 1 : 0);
    }
    const bool is_float_operation = quad.type == Type::F32 && ir::is_pure(quad.op) && quad.op != Op::Copy;
    return is_division(quad) ? costs.divide : is_float_operation ? costs.memory.float_latency : cost_of(quad, costs);
}

/// The cycles from one value to another that depends on it in the same iteration, or else 0.
int longest_chain(const Evolution& evolution, Operand from, Operand to) {
    const Function& function = evolution.context.function;
    std::map<Operand, int> ready{{from, 0}};
    for (const BlockId block : evolution.loop.blocks()) {
        for (const Quad& quad : function.blocks[block].quads) {
            if (!quad.defined() || (quad.op == Op::Phi && block == evolution.loop.header)) {
                continue;
            }
            ir::for_each_use(function, quad, [&](Operand value) {
                if (const auto found = ready.find(value); found != ready.end()) {
                    int& time = ready[quad.result];
                    time = std::max(time, found->second + latency_of(evolution, quad));
                }
            });
        }
    }
    return ready[to];
}

/// A value reaches the next iteration through a phi, or through an element such as `a[i - 1]`.
int longest_recurrence(const Nest& nest, std::size_t innermost) {
    const Evolution& evolution = *nest.levels()[innermost].evolution;
    const Function& function = nest.context.function;
    int longest = 0;
    for (const Quad& phi : phis(function.blocks[evolution.loop.header])) {
        longest =
            std::max(longest, longest_chain(evolution, phi.result, input_from(function, phi, evolution.loop.latch)));
    }
    for (const Reference& store : nest.references()) {
        if (!store.is_store() || store.levels.back() != innermost || !store.is_affine) {
            continue;
        }
        const Polynomial previous = store.index - Nest::stride_of(store.index, innermost);
        for (const Reference& load : nest.references()) {
            if (!load.is_store() && load.levels == store.levels && load.base == store.base && load.index == previous) {
                longest = std::max(longest, longest_chain(evolution, load.quad.result, store.quad.result));
            }
        }
    }
    return longest;
}

} // namespace

Work Work::operator+(const Work& other) const {
    return {accesses + other.accesses, float_operations + other.float_operations, others + other.others,
            divisions + other.divisions, std::max(recurrence, other.recurrence)};
}

double Work::cycles(const ir::Costs& costs) const {
    // Half of the issue slots are taken to suit an access, and half a float operation. One more operation stands for
    // the test and the steps, which unrolling shares among several iterations.
    const double width = costs.memory.issue_width;
    const double slots = std::max({accesses + float_operations + others + 1, 2 * accesses, 2 * float_operations});
    return std::max({slots / width, divisions * costs.divide, recurrence});
}

Work estimate_work(Nest& nest, std::size_t innermost) {
    Context& context = nest.context;
    const Nest::Level& level = nest.levels()[innermost];
    Work work{.recurrence = static_cast<double>(longest_recurrence(nest, innermost))};
    for (const BlockId block : level.loop.blocks()) {
        const double runs = runs_per_iteration(context, level.loop, block);
        for (const Quad& quad : context.function.blocks[block].quads) {
            const bool is_index = quad.op == Op::Address || (quad.defined() && ir::result_type(quad) == Type::I32 &&
                                                             nest.is_linear_in(nest.expand(quad.result), level.path));
            if (is_access(quad)) {
                work.accesses += runs;
            } else if (uses_divider(*level.evolution, quad)) {
                work.divisions += runs;
            } else if (quad.op == Op::Call) {
                work.others += runs * cost_of(quad, context.costs) * context.costs.memory.issue_width;
            } else if (quad.op == Op::Branch) {
                work.others += block == level.loop.latch ? 0 : runs * (context.costs.memory.issue_width + 1);
            } else if (quad.op != Op::Phi && quad.op != Op::Jump && !is_index) {
                (quad.type == Type::F32 ? work.float_operations : work.others) +=
                    runs * (is_division(quad) ? cost_of(quad, context.costs) / 2 + 2 : 1);
            }
        }
    }
    return work;
}

} // namespace quadc::opt
