// The allocator of level 0. It needs no flow analysis, and keeps nothing in a register from one block to the next.
#include "codegen/allocation/allocation.h"

#include "support/failure.h"

namespace quadc::codegen {
namespace {

class LocalAllocator {
public:
    LocalAllocator(Function& function, const Description& machine)
        : function_(function), machine_(machine), homes_(function.registers.size()) {}

    void run() {
        for (const BlockId id : function_.order) {
            survey(id);
        }
        for (const BlockId id : function_.order) {
            std::vector<Instruction>& code = function_.blocks[id].code;
            output_.clear();
            output_.reserve(2 * code.size() + 2);
            for (now_ = 0; now_ < code.size(); ++now_) {
                origin_ = code[now_].origin;
                if (code[now_].kind == Kind::Move) {
                    allocate_move(code[now_]);
                } else {
                    allocate(code[now_]);
                }
            }
            code.swap(output_);
        }
    }

private:
    /// The textbook's address descriptor.
    struct Home {
        BlockId block{};            ///< where it is first assigned
        std::uint32_t last_use = 0; ///< in that block
        bool lives_in_frame = false;
        Register reg{};
        SlotId slot{};
    };

    void survey(BlockId id) {
        const std::vector<Instruction>& code = function_.blocks[id].code;
        for (std::uint32_t index = 0; index < code.size(); ++index) {
            for_each_read(code[index], [&](Register source) {
                homes_[source].lives_in_frame |= homes_[source].block != id;
                homes_[source].last_use = index;
            });
            if (const Register result = code[index].result) {
                Home& home = homes_[result];
                home.lives_in_frame |= function_.registers[result].is_variable || (home.block && home.block != id);
                home.block = id;
            }
        }
    }

    void allocate(Instruction instruction) {
        const Instruction original = instruction;
        pinned_ = 0;
        for (Register& source : instruction.sources) {
            source = is_virtual(source) ? fetch(source) : source;
        }
        if (instruction.keeps_result) {
            fetch(original.result);
        }
        for (const Register source : original.sources) {
            if (is_virtual(source) && source != original.result) {
                release_if_done(source);
            }
        }
        for_each_register(function_.fixed_of(instruction).clobbers & taken_, [&](Register reg) { evict(reg); });
        pinned_ = 0;
        if (!is_virtual(original.result)) {
            output_.push_back(instruction);
            return;
        }
        instruction.result = register_for(original.result);
        output_.push_back(instruction);
        if (homes_[original.result].lives_in_frame) {
            transfer(Kind::Spill, original.result, instruction.result);
        }
        release_if_done(original.result);
    }

    /// A move to or from the frame is just a store or a load.
    void allocate_move(const Instruction& move) {
        const Register from = move.sources[0];
        pinned_ = 0;
        if (is_virtual(move.result) && homes_[move.result].lives_in_frame) {
            transfer(Kind::Spill, move.result, is_virtual(from) ? fetch(from) : from).is_inserted = false;
            if (is_virtual(from)) {
                release_if_done(from);
            }
        } else if (is_virtual(from) && !homes_[from].reg && is_physical(move.result)) {
            transfer(Kind::Reload, from, move.result).is_inserted = false;
        } else {
            allocate(move);
        }
    }

    Register fetch(Register value) {
        if (!homes_[value].reg) {
            transfer(Kind::Reload, value, register_for(value));
        }
        pinned_ |= set_of(homes_[value].reg);
        return homes_[value].reg;
    }

    /// The textbook's getreg: the value's own register, or a free one, or the one that is needed the longest.
    Register register_for(Register value) {
        if (homes_[value].reg) {
            return homes_[value].reg;
        }
        Register choice;
        for (const Register reg : machine_.file_for(function_.registers[value].type).temporaries) {
            if (!contains(taken_, reg)) {
                choice = reg;
                break;
            }
            if (!contains(pinned_, reg) && (!choice || last_use_of(reg) > last_use_of(choice))) {
                choice = reg;
            }
        }
        if (!choice) {
            throw InternalError("an instruction needs more temporary registers than the target has");
        }
        if (contains(taken_, choice)) {
            evict(choice);
        }
        taken_ |= set_of(choice);
        holders_[choice.index()] = value;
        return homes_[value].reg = choice;
    }

    std::uint32_t last_use_of(Register reg) const { return homes_[holders_[reg.index()]].last_use; }

    void evict(Register reg) {
        transfer(Kind::Spill, holders_[reg.index()], reg);
        release(holders_[reg.index()]);
    }

    void release_if_done(Register value) {
        if (homes_[value].lives_in_frame || homes_[value].last_use <= now_) {
            release(value);
        }
    }

    void release(Register value) {
        taken_ &= ~set_of(homes_[value].reg);
        homes_[value].reg = {};
    }

    /// Appends a Reload or a Spill between a register and the value's slot.
    Instruction& transfer(Kind kind, Register value, Register reg) {
        const ir::Type type = function_.registers[value].type;
        SlotId& slot = homes_[value].slot;
        slot = slot ? slot : function_.slots.add({Slot::Role::Spill, machine_.size_of(type)});
        output_.push_back({.kind = kind, .type = type, .is_inserted = true, .slot = slot, .origin = origin_});
        (kind == Kind::Reload ? output_.back().result : output_.back().sources[0]) = reg;
        return output_.back();
    }

    Function& function_;
    const Description& machine_;
    IdVector<Register, Home> homes_;
    std::array<Register, physical_count> holders_{}; ///< the textbook's register descriptors
    RegisterSet taken_ = 0;
    RegisterSet pinned_ = 0; ///< read by the instruction in hand
    std::uint32_t now_ = 0;
    Origin origin_;
    std::vector<Instruction> output_;
};

} // namespace

void allocate_locally(Function& function, const Description& machine) {
    LocalAllocator(function, machine).run();
}

} // namespace quadc::codegen
