// Walks back through blocks with one predecessor, for a bounded number of quadruples.
#include "opt/memory/recent_values.h"

namespace quadc::opt {

Operand recent_value(const Context& context, const Quad& access, BlockId block) {
    int steps_left = 64;
    while (true) {
        const std::vector<Quad>& quads = context.function.blocks[block].quads;
        for (auto quad = quads.rbegin(); quad != quads.rend(); ++quad) {
            if (may_write(*quad) || --steps_left == 0) {
                return {};
            }
            if (quad->op == Op::Load && quad->type == access.type && quad->arg1 == access.arg1 &&
                quad->arg2 == access.arg2) {
                return quad->result;
            }
        }
        if (context.flow().predecessors(block).size() != 1) {
            return {};
        }
        block = context.flow().predecessors(block).front();
    }
}

} // namespace quadc::opt
