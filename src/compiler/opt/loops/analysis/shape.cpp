// Each of these questions is answered in at most one walk over the loop.
#include "opt/loops/analysis/shape.h"

namespace quadc::opt {

bool is_invariant(Context& context, const Loop& loop, Operand value) {
    return !loop.contains(context.definitions().block(value));
}

bool has_invariant_arguments(Context& context, const Loop& loop, const Quad& quad) {
    bool are_invariant = true;
    ir::for_each_use(context.function, quad,
                     [&](Operand value) { are_invariant = are_invariant && is_invariant(context, loop, value); });
    return are_invariant;
}

BlockId first_exiting_block(const Function& function, const Loop& loop) {
    for (const BlockId block : loop.blocks()) {
        for (const BlockId successor : function.blocks[block].successors()) {
            if (!loop.contains(successor)) {
                return block;
            }
        }
    }
    return loop.latch;
}

bool leaves_only_at_latch(const Function& function, const Loop& loop) {
    return function.blocks[loop.latch].successor_count() == 2 && first_exiting_block(function, loop) == loop.latch;
}

std::optional<ExitTest> exit_test_of(Context& context, const Loop& loop, BlockId block) {
    const auto [if_true, if_false] = context.function.blocks[block].targets;
    const Quad& branch = context.function.blocks[block].terminator();
    if (branch.op != Op::Branch || branch.type == Type::F32 || loop.contains(if_true) == loop.contains(if_false)) {
        return std::nullopt;
    }
    const Relation relation = loop.contains(if_true) ? branch.relation : ir::negated(branch.relation);
    if (is_invariant(context, loop, branch.arg2)) {
        return ExitTest{branch.arg1, relation, branch.arg2};
    }
    if (is_invariant(context, loop, branch.arg1)) {
        return ExitTest{branch.arg2, ir::swapped(relation), branch.arg1};
    }
    return std::nullopt;
}

bool surely_runs(Context& context, const Loop& loop, BlockId block, BlockId first_exiting) {
    // If an iteration of an inner loop could skip the block, it could reach a later exit first.
    const Flow& flow = context.flow();
    for (LoopId inner = flow.loop_of(block); flow.loops()[inner].header != loop.header;
         inner = flow.loops()[inner].parent) {
        if (!context.runs_every_iteration(flow.loops()[inner], block)) {
            return false;
        }
    }
    return block <= first_exiting && context.runs_every_iteration(loop, block);
}

bool is_in_short_array(Context& context, Operand pointer, Type element) {
    if (element != Type::I8) {
        return true;
    }
    const Operand root = root_of(pointer, context.function, context.definitions());
    if (!root.is_global() && !root.is_local()) {
        return false;
    }
    const ir::Object& object = object_at(root, context.program.module, context.function);
    return object.element == Type::I8 && object.count <= 1 << 29;
}

bool has_calls(const Function& function, const Loop& loop) {
    return any_quad(function, loop, [](const Quad& quad) { return quad.op == Op::Call; });
}

bool uses_timers(const Context& context, const Loop& loop) {
    return any_quad(context.function, loop, [&](const Quad& quad) { return context.is_timer_barrier(quad); });
}

double runs_per_iteration(Context& context, const Loop& loop, BlockId block) {
    return context.frequencies()[block] / context.frequencies()[loop.header];
}

int cost_of(const Quad& quad, const ir::Costs& costs) {
    // Constants turn a multiplication into shifts, and a division into a multiplication.
    const bool is_by_power = quad.arg2.is_int() && exact_log2(quad.arg2.int_value()) >= 0 && costs.has_bit_operations;
    const int by_constant = is_by_power ? 3 : costs.multiply_high + 3;
    switch (quad.op) {
    case Op::Phi:
    case Op::Copy:
    case Op::Jump: return 0;
    case Op::Mul: return is_by_power ? 1 : costs.multiply;
    case Op::MulHigh: return costs.multiply_high;
    case Op::Div: return quad.arg2.is_int() ? std::min(by_constant, costs.divide) : costs.divide;
    case Op::Rem: return quad.arg2.is_int() ? std::min(by_constant + 2, costs.divide) : costs.divide;
    case Op::Address: return 1;
    case Op::Select: return costs.select;
    case Op::Load: return costs.load;
    case Op::Store: return costs.store;
    case Op::Call: return 4 * costs.call;
    case Op::Branch: return costs.branch;
    default: return quad.type == Type::F32 ? costs.multiply : 1;
    }
}

double iteration_cost(Context& context, const Loop& loop) {
    double total = 0;
    for (const BlockId block : loop.blocks()) {
        int cost = 0;
        for (const Quad& quad : context.function.blocks[block].quads) {
            cost += cost_of(quad, context.costs);
        }
        total += cost * runs_per_iteration(context, loop, block);
    }
    return total;
}

} // namespace quadc::opt
