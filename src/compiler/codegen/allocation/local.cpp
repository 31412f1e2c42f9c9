// Local register allocation, for level 0: the simple code generator of the Dragon book (section 8.6), with getreg and
// its register and address descriptors. It needs no flow analysis.
//
// The rewrite is legal when only a temporary that is written before it is read, and used in one block alone, stays in
// a register between instructions. Every other value is stored after each write and loaded before each read.
// A temporary is spilled before its register is reused or clobbered.
#include "codegen/allocation/allocation.h"

#include "support/failure.h"

namespace quadc::codegen {
namespace {

class LocalAllocator {
public:
    LocalAllocator(Function& function, const Description& machine)
        : function_(function), machine_(machine), locations_(function.registers.size()) {}

    void run() {
        for (const BlockId id : function_.order) {
            find_last_uses(id);
        }
        for (const BlockId id : function_.order) {
            std::vector<Instruction>& code = function_.blocks[id].code;
            output_.clear();
            for (now_ = 0; now_ < code.size(); ++now_) {
                origin_ = code[now_].origin;
                if (code[now_].kind == Kind::Move) {
                    allocate_move(code[now_]);
                } else {
                    allocate(code[now_]);
                }
            }
            code = output_;
        }
    }

private:
    /// The textbook's address descriptor.
    struct Location {
        BlockId block{};            ///< where it is first assigned
        std::uint32_t last_use = 0; ///< in that block
        bool lives_in_frame = false;
        Register reg{};
        SlotId slot{};
    };

    void find_last_uses(BlockId id) {
        const std::vector<Instruction>& code = function_.blocks[id].code;
        for (std::uint32_t index = 0; index < code.size(); ++index) {
            for_each_read(code[index], [&](Register source) {
                locations_[source].lives_in_frame |= locations_[source].block != id;
                locations_[source].last_use = index;
            });
            if (const Register result = code[index].result) {
                Location& location = locations_[result];
                location.lives_in_frame |=
                    function_.registers[result].is_variable || (location.block && location.block != id);
                location.block = id;
            }
        }
    }

    void allocate(const Instruction& original) {
        pinned_ = 0;
        const Register first = fetch(original.sources[0]);
        const Register second = fetch(original.sources[1]);
        const Register third = fetch(original.sources[2]);
        if (original.keeps_result) {
            fetch(original.result);
        }
        for (const Register source : original.sources) {
            if (is_virtual(source) && source != original.result) {
                release_if_done(source);
            }
        }
        for_each_register(function_.fixed_of(original).clobbers & taken_, [&](Register reg) { evict(reg); });
        pinned_ = 0;
        const Register result = is_virtual(original.result) ? register_for(original.result) : original.result;
        Instruction& placed = output_.emplace_back(original);
        placed.sources = {first, second, third};
        placed.result = result;
        if (is_virtual(original.result)) {
            if (locations_[original.result].lives_in_frame) {
                transfer(Kind::Spill, original.result, result);
            }
            release_if_done(original.result);
        }
    }

    /// A move to or from the frame is just a store or a load.
    void allocate_move(const Instruction& move) {
        const Register from = move.sources[0];
        pinned_ = 0;
        if (is_virtual(move.result) && locations_[move.result].lives_in_frame) {
            transfer(Kind::Spill, move.result, fetch(from)).is_inserted = false;
            if (is_virtual(from)) {
                release_if_done(from);
            }
        } else if (is_virtual(from) && !locations_[from].reg && is_physical(move.result)) {
            transfer(Kind::Reload, from, move.result).is_inserted = false;
        } else {
            allocate(move);
        }
    }

    /// The physical register from which an operand is read.
    Register fetch(Register value) {
        if (!is_virtual(value)) {
            return value;
        }
        if (!locations_[value].reg) {
            transfer(Kind::Reload, value, register_for(value));
        }
        pinned_ |= set_of(locations_[value].reg);
        return locations_[value].reg;
    }

    /// The textbook's getreg: the value's own register, or a free one, or the one whose last use is furthest ahead.
    Register register_for(Register value) {
        if (locations_[value].reg) {
            return locations_[value].reg;
        }
        const RegisterSet usable = function_.registers[value].type == ir::Type::F32 ? floats_ : integers_;
        if ((usable & ~taken_) == 0) {
            evict(used_furthest_ahead(usable & ~pinned_));
        }
        const Register choice(std::countr_zero(usable & ~taken_));
        taken_ |= set_of(choice);
        holders_[choice.index()] = value;
        return locations_[value].reg = choice;
    }

    Register used_furthest_ahead(RegisterSet candidates) const {
        if (candidates == 0) {
            throw InternalError("an instruction needs more temporary registers than the target has");
        }
        Register choice;
        for_each_register(candidates, [&](Register reg) {
            choice = !choice || last_use_of(reg) > last_use_of(choice) ? reg : choice;
        });
        return choice;
    }

    std::uint32_t last_use_of(Register reg) const { return locations_[holders_[reg.index()]].last_use; }

    void evict(Register reg) {
        transfer(Kind::Spill, holders_[reg.index()], reg);
        release(holders_[reg.index()]);
    }

    void release_if_done(Register value) {
        if (locations_[value].lives_in_frame || locations_[value].last_use <= now_) {
            release(value);
        }
    }

    void release(Register value) {
        taken_ &= ~set_of(locations_[value].reg);
        locations_[value].reg = {};
    }

    /// Appends a Reload or a Spill between a register and the value's slot.
    Instruction& transfer(Kind kind, Register value, Register reg) {
        const ir::Type type = function_.registers[value].type;
        SlotId& slot = locations_[value].slot;
        slot = slot ? slot : function_.slots.add({Slot::Role::Spill, machine_.size_of(type), 0, value});
        Instruction& instruction = output_.emplace_back();
        instruction.kind = kind;
        instruction.type = type;
        instruction.is_inserted = true;
        instruction.slot = slot;
        instruction.origin = origin_;
        (kind == Kind::Reload ? instruction.result : instruction.sources[0]) = reg;
        return instruction;
    }

    Function& function_;
    const Description& machine_;
    const RegisterSet integers_ = set_of(machine_.integers.temporaries);
    const RegisterSet floats_ = set_of(machine_.floats.temporaries);
    IdVector<Register, Location> locations_;
    std::array<Register, physical_count> holders_{}; ///< the textbook's register descriptors
    RegisterSet taken_ = 0;
    RegisterSet pinned_ = 0; ///< read by the current instruction
    std::uint32_t now_ = 0;
    Origin origin_;
    std::vector<Instruction> output_;
};

} // namespace

void allocate_locally(Function& function, const Description& machine) {
    LocalAllocator(function, machine).run();
}

} // namespace quadc::codegen
