// Jump threading. If the edge by which control enters a small block decides the block's branch, that edge gets a copy
// of the block which ends in a jump. This removes the flags that inlining and `done = 1` leave behind.
//
// The rewrite is legal when value-range analysis proves the outcome of the test on that edge, from the inputs that the
// edge gives to the block's phis and from values computed before the block. The copy runs the same quadruples in the
// same order. Sizes and budgets only limit how much is copied.
#include "opt/edit/blocks.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

struct Thread {
    Edge edge;
    std::optional<int> way; ///< which of its targets the block at the end of the edge continues to, if that is known
};

std::optional<bool> outcome_after(Context& context, const Quad& branch, Edge edge) {
    if (branch.op != Op::Branch || branch.type != Type::I32) {
        return std::nullopt;
    }
    const Operand left = context.value_on_edge(branch.arg1, edge);
    const Operand right = context.value_on_edge(branch.arg2, edge);
    return left.is_none() || right.is_none() ? std::nullopt
                                             : context.ranges().decide_on_edge(left, branch.relation, right, edge);
}

/// Whether the edge brings a constant that decides a branch one block further on. Copying the first block makes the
/// second a join, which the next run can thread.
bool decides_successor(Context& context, Edge edge, int max_size) {
    return std::ranges::any_of(context.function.blocks[edge.to].successors(), [&](BlockId next) {
        const Block& block = context.function.blocks[next];
        const Operand tested = block.terminator().arg1;
        return context.flow().predecessors(next).size() == 1 && !context.flow().leaves_loop({edge.to, next}) &&
               size_of(block) <= max_size && tested.is_temp() && context.value_on_edge(tested, edge).is_int() &&
               outcome_after(context, block.terminator(), edge).has_value();
    });
}

/// A block that is copied no longer dominates what follows it, so its values need phis at the next join. If that join
/// is copied too, they need phis again at the one after it. A long run of such joins would need quadratically many
/// phis, so a run ends when its blocks hold `max_run_size` quadruples.
std::vector<Thread> find_threads(Context& context) {
    constexpr int max_run_size = 40;
    const int max_size = context.costs.is_cramped ? 3 : 12;
    std::vector<Thread> threads;
    IdVector<BlockId, int> run_sizes(context.function.blocks.size()); // at the end of each block
    for (const BlockId id : context.function.blocks.ids()) {
        const int earlier_size = id == entry_block ? 0 : run_sizes[context.dominators().immediate(id)];
        if (context.flow().predecessors(id).size() < 2) {
            run_sizes[id] = earlier_size;
            continue;
        }
        const Block& block = context.function.blocks[id];
        const Quad& branch = block.terminator();
        const int run_size = earlier_size + static_cast<int>(block.quads.size());
        // A copy of a loop's header would be a second entry to the loop, and make the flow graph irreducible.
        if (branch.op != Op::Branch || context.flow().is_header(id) || size_of(block) > max_size ||
            run_size > max_run_size) {
            continue;
        }
        for (const BlockId predecessor : context.flow().predecessors(id)) {
            const Edge edge{predecessor, id};
            const std::optional<bool> holds = outcome_after(context, branch, edge);
            if ((holds || decides_successor(context, edge, max_size)) &&
                (context.costs.is_cramped || context.program.may_grow(run_size - 1))) {
                context.program.remark(branch.position, "copied this block for a path where a test's result is known");
                threads.push_back({edge, holds ? std::optional(*holds ? 0 : 1) : std::nullopt});
                run_sizes[id] = run_size;
            }
        }
    }
    return threads;
}

} // namespace

Change thread_jumps(Context& context) {
    if (!context.flow().is_reducible()) {
        return Change::None;
    }
    Function& function = context.function;
    const std::vector<Thread> threads = find_threads(context);
    // Later blocks first, so that a block's copy takes over the edges that have been threaded out of it.
    for (auto thread = threads.rbegin(); thread != threads.rend(); ++thread) {
        const BlockId original = thread->edge.to;
        const BlockId copy = copy_blocks(function, {original, original}).first;
        if (const std::optional<int> way = thread->way) {
            set_jump(function.blocks[copy], function.blocks[copy].targets[*way]);
        }
        redirect(function, thread->edge, copy);
    }
    return change_if(!threads.empty(), Change::Flow);
}

} // namespace quadc::opt
