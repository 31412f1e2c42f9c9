// Recursive inlining: a small function's calls to itself are replaced by its own body, a few levels deep. Most levels
// of the recursion then need no activation record, and most calls that would return at once are never made.
//
// The rewrite is legal when each call is replaced by a copy of the body as it was before the pass. A function with
// local arrays is left alone, because each of its frames would grow.
#include "opt/edit/inlining.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

/// In falling order, so that inlining one call leaves the others where they are.
std::vector<std::pair<BlockId, std::size_t>> find_own_calls(const Context& context) {
    std::vector<std::pair<BlockId, std::size_t>> calls;
    for (const BlockId block : context.function.blocks.ids()) {
        const std::vector<Quad>& quads = context.function.blocks[block].quads;
        for (std::size_t index = 0; index < quads.size(); ++index) {
            if (quads[index].op == Op::Call && quads[index].arg1 == Operand(context.id)) {
                calls.emplace_back(block, index);
            }
        }
    }
    std::ranges::reverse(calls);
    return calls;
}

} // namespace

Change inline_recursion(Context& context) {
    constexpr int max_levels = 3;
    Function& function = context.function;
    if (!context.program.call_graph.is_recursive(context.id) || frame_size_of(function) > 0) {
        return Change::None;
    }
    const Function body = function;
    std::int64_t room = 120;
    int levels = 0;
    for (; levels < max_levels; ++levels) {
        const auto calls = find_own_calls(context);
        const std::int64_t growth = std::ssize(calls) * size_of(body);
        if (growth == 0 || growth > room || !context.program.may_grow(growth)) {
            break;
        }
        room -= growth;
        for (const auto& [block, index] : calls) {
            inline_call(function, block, index, body);
        }
    }
    if (levels > 0) {
        context.program.remark(function.position, "levels of the recursion of '{}' inlined: {}", function.name, levels);
    }
    return change_if(levels > 0, Change::Flow);
}

} // namespace quadc::opt
