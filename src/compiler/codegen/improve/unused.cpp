// Dead-code elimination by counting reads. It clears up after selection's patterns, which leave their parts behind.
#include "codegen/improve/improve.h"

namespace quadc::codegen {

void remove_unused_results(Function& function) {
    IdVector<Register, int> reads(function.registers.size());
    for (const BlockId id : function.order) {
        for (const Instruction& instruction : function.blocks[id].code) {
            for_each_read(instruction, [&](Register reg) { ++reads[reg]; });
        }
    }
    // Backward through reverse postorder, a use goes before its definition is looked at.
    for (auto id = function.order.rbegin(); id != function.order.rend(); ++id) {
        std::vector<Instruction>& code = function.blocks[*id].code;
        for (auto next = code.rbegin(); next != code.rend(); ++next) {
            if (is_virtual(next->result) && reads[next->result] == 0 && next->kind != Kind::Effect) {
                for_each_read(*next, [&](Register reg) { --reads[reg]; });
                next->kind = Kind::Nothing;
            }
        }
        std::erase_if(code, [](const Instruction& instruction) { return instruction.kind == Kind::Nothing; });
    }
}

} // namespace quadc::codegen
