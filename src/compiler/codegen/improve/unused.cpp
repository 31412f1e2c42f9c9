// Dead-code elimination by counting uses. It removes the instructions that the selectors' patterns have made needless.
//
// The rewrite is legal when the result is a virtual register that no instruction reads, and the instruction is not an
// Effect. A load or a division may go although it could trap, as in the quadruples. A call stays, because its result
// is a physical register.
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
