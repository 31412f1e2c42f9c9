// Small questions about one loop that several passes ask.
#pragma once

#include "opt/context.h"

namespace quadc::opt {

/// Whether the value is made before the loop.
bool is_invariant(Context& context, const Loop& loop, Operand value);
bool has_invariant_arguments(Context& context, const Loop& loop, const Quad& quad);

/// The first block from which the loop can be left, or the latch if there is none.
BlockId first_exiting_block(const Function& function, const Loop& loop);

/// Whether the loop ends only by failing the test in its latch.
bool leaves_only_at_latch(const Function& function, const Loop& loop);

/// A branch that stays in the loop while `tested relation bound`, and otherwise leaves it. The bound is invariant.
struct ExitTest {
    Operand tested;
    Relation relation = Relation::NotEqual;
    Operand bound;
};

/// Nothing, unless the block ends with such a test of integers or pointers.
std::optional<ExitTest> exit_test_of(Context& context, const Loop& loop, BlockId block);

/// Whether a block runs whenever the loop is entered, given the loop's first exiting block. A call or an inner loop in
/// an earlier block may still never end.
bool surely_runs(Context& context, const Loop& loop, BlockId block, BlockId first_exiting);

template <typename Predicate>
bool any_quad(const Function& function, const Loop& loop, Predicate predicate) {
    for (const BlockId block : loop.blocks()) {
        if (std::ranges::any_of(function.blocks[block].quads, predicate)) {
            return true;
        }
    }
    return false;
}

template <typename Predicate>
bool any_quad_of_every_iteration(Context& context, const Loop& loop, Predicate predicate) {
    for (const BlockId block : loop.blocks()) {
        if (context.runs_every_iteration(loop, block) &&
            std::ranges::any_of(context.function.blocks[block].quads, predicate)) {
            return true;
        }
    }
    return false;
}

/// Whether the array that a pointer points into has at most 2^29 elements. Only an array of bytes can have more.
bool is_in_short_array(Context& context, Operand pointer, Type element);

bool has_calls(const Function& function, const Loop& loop);

/// Work that leaves such a loop, or moves within it, could cross a timer call and change the time that is measured.
bool uses_timers(const Context& context, const Loop& loop);

/// A guess at how often a block runs in one iteration.
double runs_per_iteration(Context& context, const Loop& loop, BlockId block);

/// What a quadruple costs on the target, roughly.
int cost_of(const Quad& quad, const ir::Costs& costs);
double iteration_cost(Context& context, const Loop& loop);

} // namespace quadc::opt
