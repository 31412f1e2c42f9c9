// Recursive inlining: a small function's calls of itself are replaced, once, by its own body. Half the levels of the
// recursion then need no frame, and a call that would stop at once is never made.
#include "opt/edit/inlining.h"
#include "opt/passes.h"

namespace quadc::opt {

Change inline_recursion(Context& context) {
    constexpr int max_growth = 120;
    Function& function = context.function;
    const auto is_recursion = [&](const Quad& quad) { return quad.op == Op::Call && quad.arg1 == Operand(context.id); };
    std::int64_t growth = 0;
    for (const Block& block : function.blocks) {
        growth += std::ranges::count_if(block.quads, is_recursion);
    }
    growth *= size_of(function);
    if (growth == 0 || growth > max_growth || frame_size_of(function) > 0 || !context.program.may_grow(growth)) {
        return Change::None;
    }
    const Function body = function;
    for (const BlockId block : body.blocks.ids()) {
        for (std::size_t index = body.blocks[block].quads.size(); index-- > 0;) {
            if (const Quad& quad = body.blocks[block].quads[index]; is_recursion(quad)) {
                context.program.remark(quad.position, "inlined one level of the recursion of '{}'", function.name);
                inline_call(function, block, index, body);
            }
        }
    }
    return Change::Flow;
}

} // namespace quadc::opt
