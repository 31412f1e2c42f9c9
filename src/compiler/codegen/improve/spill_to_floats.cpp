// Spilling to registers. Most functions that run out of integer registers leave the float ones idle, and a move
// between the two register files is cheaper than a load. So the busiest spill slots each get a float register instead.
//
// The rewrite is legal when every access to the slot spills or reloads an integer value of the size of a float, and no
// instruction of the function, nor any function that it calls, touches the register. It must run before the prologue
// is inserted, so that a callee-saved register that it takes is saved.
#include "codegen/improve/improve.h"
#include "support/lists.h"

#include <algorithm>

namespace quadc::codegen {
namespace {

/// Whether the instruction spills or reloads a value that fits in a float.
bool fits_float_register(const Function& function, const Instruction& instruction, const Description& machine) {
    return (instruction.kind == Kind::Spill || instruction.kind == Kind::Reload) &&
           function.slots[instruction.slot].role == Slot::Role::Spill && instruction.type != ir::Type::Void &&
           instruction.type != ir::Type::F32 && machine.size_of(instruction.type) == machine.size_of(ir::Type::F32);
}

struct Survey {
    RegisterSet busy = 0;          ///< what the function or its callees touch
    IdVector<SlotId, float> gains; ///< of replacing each slot's loads and stores by moves
    IdVector<SlotId, bool> needs_memory;
};

Survey survey(const Function& function, const Description& machine) {
    Survey found{.gains = IdVector<SlotId, float>(function.slots.size()),
                 .needs_memory = IdVector<SlotId, bool>(function.slots.size())};
    for (const BlockId id : function.order) {
        for (const Instruction& instruction : function.blocks[id].code) {
            const FixedRegisters fixed = function.fixed_of(instruction);
            found.busy |= set_of(instruction.result) | fixed.reads | fixed.clobbers;
            for_each_read(instruction, [&](Register reg) { found.busy |= set_of(reg); });
            if (fits_float_register(function, instruction, machine)) {
                const int cost = instruction.kind == Kind::Reload ? machine.costs.load : machine.costs.store;
                found.gains[instruction.slot] += function.blocks[id].frequency * static_cast<float>(cost - 1);
            } else if (instruction.slot) {
                found.needs_memory[instruction.slot] = true;
            }
        }
    }
    return found;
}

IdVector<SlotId, Register> choose_registers(const Function& function, const Description& machine) {
    const Survey found = survey(function, machine);
    const auto would_gain = [&](SlotId slot) { return !found.needs_memory[slot] && found.gains[slot] > 0; };
    std::vector<SlotId> slots = filtered(function.slots.ids(), would_gain);
    std::ranges::stable_sort(slots, std::greater(), [&](SlotId slot) { return found.gains[slot]; });

    IdVector<SlotId, Register> chosen(function.slots.size());
    auto next = slots.begin();
    for (const Register reg : machine.floats.allocatable) {
        const bool needs_saving = function.returns && contains(machine.callee_saved, reg);
        const int cost = needs_saving ? machine.costs.load + machine.costs.store : 0;
        if (next != slots.end() && !contains(found.busy, reg) && found.gains[*next] > static_cast<float>(cost)) {
            chosen[*next++] = reg;
        }
    }
    return chosen;
}

} // namespace

void spill_to_float_registers(Function& function, const Description& machine) {
    const IdVector<SlotId, Register> chosen = choose_registers(function, machine);
    for (const BlockId id : function.order) {
        for (Instruction& instruction : function.blocks[id].code) {
            if (const Register reg = instruction.slot ? chosen[instruction.slot] : Register()) {
                (instruction.kind == Kind::Spill ? instruction.result : instruction.sources[0]) = reg;
                instruction.kind = Kind::Move;
                instruction.slot = {};
            }
        }
    }
}

} // namespace quadc::codegen
