// Loop rotation turns `while (c) body` into `if (c) do body while (c)`, by copying the test in front of the loop. That
// saves a jump in each iteration. It also gives the loop a preheader that runs only if the body will, which is where
// the other passes put code that might trap.
//
// The rewrite is legal when the copied blocks enter the rest of the loop at one block, so that the flow graph stays
// reducible. Every path runs the same quadruples as before, in the same order.
#include "opt/edit/blocks.h"
#include "opt/loops/analysis/shape.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

bool is_exiting(const Function& function, const Loop& loop, BlockId block) {
    return std::ranges::any_of(function.blocks[block].successors(), [&](BlockId to) { return !loop.contains(to); });
}

bool tests_last(const Context& context, const Loop& loop) {
    const auto exits = [&](BlockId block) { return is_exiting(context.function, loop, block); };
    const bool only_gathers_edges = size_of(context.function.blocks[loop.latch]) == 0;
    return exits(loop.latch) ||
           (only_gathers_edges && std::ranges::any_of(context.flow().predecessors(loop.latch), exits));
}

/// Whether the blocks hold no inner loop, and enter the rest of the loop at one block, which can be the new header.
bool is_whole_test(const Context& context, const Loop& loop, BlockRange test) {
    const BlockId body(test.last.index() + 1);
    for (const BlockId block : test) {
        for (const BlockId successor : context.function.blocks[block].successors()) {
            if (successor <= block || (successor > body && loop.contains(successor))) {
                return false;
            }
        }
    }
    return context.flow().is_directly_in(loop, test.last);
}

bool rotate(Context& context, const Loop& loop) {
    Function& function = context.function;
    if (!loop.is_shallow() || tests_last(context, loop)) {
        return false;
    }
    const BlockRange test{loop.header, first_exiting_block(function, loop)};
    if (test.last == loop.latch || !is_whole_test(context, loop, test)) {
        return false;
    }
    int size = 0;
    for (const BlockId block : test) {
        size += size_of(function.blocks[block]);
    }
    const Offset position = function.blocks[test.last].terminator().position;
    if (size > (context.costs.is_cramped ? 8 : 24)) {
        context.program.missed(position, "loop not rotated: {} quadruples come before its test", size);
        return false;
    }
    const BlockCopies guard = copy_blocks(function, test);
    redirect(function, {loop.preheader(), loop.header}, guard[loop.header]);
    context.program.remark(position, "loop rotated, so that it tests last");
    return true;
}

} // namespace

Change rotate_loops(Context& context) {
    Change change = Change::None;
    for (const Loop& loop : context.flow().loops()) {
        change |= change_if(rotate(context, loop), Change::Flow);
    }
    return change;
}

} // namespace quadc::opt
