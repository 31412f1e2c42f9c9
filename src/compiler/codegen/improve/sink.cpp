// A loop may compute a variable's next value while the old one is still wanted. The two then need two registers, and a
// move. If nothing reads the new value before that move, computing it there instead lets the two be coalesced.
#include "codegen/improve/improve.h"
#include "codegen/improve/writes.h"

#include <utility>

namespace quadc::codegen {

void sink_to_moves(Function& function, const Flow& flow) {
    const Writes writes(function, flow);
    IdVector<BlockId, std::vector<std::pair<std::size_t, Instruction>>> arrivals(function.blocks.size());
    for (const BlockId id : function.order) {
        const Block& block = function.blocks[id];
        for (std::uint32_t index = 0; index < block.code.size(); ++index) {
            const Instruction& move = block.code[index];
            const Site site{id, writes.first_of(id).number + index};
            if (move.kind != Kind::Move || !is_virtual(move.result) || !writes.is_steady(move.sources[0]) ||
                !writes.is_first_read_at(move.sources[0], site)) {
                continue;
            }
            const Site birth = writes.birth_of(move.sources[0]);
            Instruction& write = function.blocks[birth.block].code[birth.number - writes.first_of(birth.block).number];
            if (write.kind == Kind::Pure && flow.is_in(birth.block, flow.loop_of(id)) &&
                writes.can_move(write, birth, site) && !writes.has_call_between(birth, site)) {
                arrivals[id].emplace_back(index, std::exchange(write, {}));
            }
        }
    }
    for (const BlockId id : function.order) {
        std::vector<Instruction>& code = function.blocks[id].code;
        if (!arrivals[id].empty()) {
            auto arrival = arrivals[id].begin();
            const std::vector<Instruction> old_code = std::exchange(code, {});
            code.reserve(old_code.size() + arrivals[id].size());
            for (std::size_t index = 0; index < old_code.size(); ++index) {
                if (arrival != arrivals[id].end() && arrival->first == index) {
                    code.push_back((arrival++)->second);
                }
                code.push_back(old_code[index]);
            }
        }
        std::erase_if(code, [](const Instruction& instruction) { return instruction.kind == Kind::Nothing; });
    }
}

} // namespace quadc::codegen
