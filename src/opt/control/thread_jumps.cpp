// Jump threading. If the way by which control enters a small block settles the block's branch, that way gets a copy of
// the block which jumps straight on. This removes the flags that inlining and `done = 1` leave behind.
#include "opt/edit/blocks.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

struct Thread {
    Edge edge;
    int way; ///< which of its targets the block at the end of the edge goes on to
};

/// The branch's operand as it is on an edge into its block, or nothing if the block itself computes it.
Operand operand_on_edge(Context& context, Operand value, Edge edge) {
    if (!value.is_temp() || context.definitions().block(value) != edge.to) {
        return value;
    }
    const Quad quad = context.definitions().of(value);
    return quad.op == Op::Phi ? input_from(context.function, quad, edge.from) : Operand();
}

std::vector<Thread> find_threads(Context& context) {
    const int max_size = context.costs.is_cramped ? 3 : 12;
    std::vector<Thread> threads;
    for (const BlockId id : context.function.blocks.ids()) {
        const Block& block = context.function.blocks[id];
        const Quad& branch = block.terminator();
        // A second way past a loop's header would make it no natural loop.
        if (branch.op != Op::Branch || branch.type != Type::I32 || context.flow().predecessors(id).size() < 2 ||
            context.flow().is_header(id) || size_of(block) > max_size) {
            continue;
        }
        for (const BlockId predecessor : context.flow().predecessors(id)) {
            const Edge edge{predecessor, id};
            const Operand left = operand_on_edge(context, branch.arg1, edge);
            const Operand right = operand_on_edge(context, branch.arg2, edge);
            if (left.is_none() || right.is_none()) {
                break;
            }
            const std::optional<bool> holds = context.ranges().decide_on_edge(left, branch.relation, right, edge);
            if (holds && (context.costs.is_cramped || context.program.may_grow(size_of(block) - 1))) {
                context.program.remark(branch.position, "skipped this test on a path that settles it");
                threads.push_back({edge, *holds ? 0 : 1});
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
        set_jump(function.blocks[copy], function.blocks[copy].targets[thread->way]);
        redirect(function, thread->edge, copy);
    }
    return change_if(!threads.empty(), Change::Flow);
}

} // namespace quadc::opt
