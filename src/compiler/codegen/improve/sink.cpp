// Code sinking. A loop may compute a variable's next value while the old one is still live. The two then need two
// registers and a move. If the new value is computed just before that move instead, the two can be coalesced.
//
// The rewrite is legal when the instruction is Pure, its result has a single definition that dominates every use, and
// the move is the first use and dominates all the others. Each source must have the same value at the move, and no
// timer call may lie between the two places (Writes::can_move).
#include "codegen/improve/improve.h"
#include "codegen/improve/writes.h"

#include <utility>

namespace quadc::codegen {

void sink_to_moves(Function& function, const Flow& flow) {
    const Writes writes(function, flow);
    IdVector<BlockId, std::vector<std::pair<std::size_t, Instruction>>> sunk(function.blocks.size());
    for (const BlockId id : function.order) {
        const Block& block = function.blocks[id];
        for (std::uint32_t index = 0; index < block.code.size(); ++index) {
            const Instruction& move = block.code[index];
            const Site site{id, writes.first_of(id).number + index};
            if (move.kind != Kind::Move || !is_virtual(move.result) || !writes.has_single_definition(move.sources[0]) ||
                !writes.is_first_read_at(move.sources[0], site)) {
                continue;
            }
            const Site definition = writes.definition_of(move.sources[0]);
            Instruction& write =
                function.blocks[definition.block].code[definition.number - writes.first_of(definition.block).number];
            if (write.kind == Kind::Pure && flow.is_in(definition.block, flow.loop_of(id)) &&
                writes.can_move(write, definition, site) && !writes.has_call_between(definition, site)) {
                sunk[id].emplace_back(index, std::exchange(write, {}));
            }
        }
    }
    for (const BlockId id : function.order) {
        std::vector<Instruction>& code = function.blocks[id].code;
        if (!sunk[id].empty()) {
            auto next = sunk[id].begin();
            const std::vector<Instruction> old_code = std::exchange(code, {});
            code.reserve(old_code.size() + sunk[id].size());
            for (std::size_t index = 0; index < old_code.size(); ++index) {
                if (next != sunk[id].end() && next->first == index) {
                    code.push_back((next++)->second);
                }
                code.push_back(old_code[index]);
            }
        }
        std::erase_if(code, [](const Instruction& instruction) { return instruction.kind == Kind::Nothing; });
    }
}

} // namespace quadc::codegen
