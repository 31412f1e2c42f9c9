// Loop-invariant code motion and value numbering for what selection made: constants, addresses and scaled indexes.
//
// The code is no longer in SSA form, so the pass first finds the registers that still behave as if it were: those
// with one write that dominates every read, and those written only on the edges into one block, as a phi's copies are.
// An instruction that has only such registers gives the same value anywhere below their births.
#include "codegen/improve/improve.h"

#include <algorithm>
#include <unordered_map>

namespace quadc::codegen {
namespace {

/// A constant in a branch of a loop leaves it even if that seems to run it up to this many times as often: the
/// allocator moves it back if it holds a register to no purpose.
constexpr float hoisting_tolerance = 2;

struct ComputationHash {
    std::size_t operator()(const Instruction& instruction) const {
        std::uint64_t hash = std::hash<const Opcode*>()(instruction.opcode);
        for (const std::uint64_t part :
             {instruction.sources[0].index(), instruction.sources[1].index(), instruction.slot.index(),
              instruction.symbol.bits(), static_cast<std::uint32_t>(instruction.immediate)}) {
            hash = hash * 1'000'003 + part;
        }
        return hash;
    }
};

struct SameComputation {
    bool operator()(const Instruction& a, const Instruction& b) const { return same_computation(a, b); }
};

class Hoister {
public:
    Hoister(Function& function, const Flow& flow)
        : function_(function), flow_(flow), dominators_(flow.dominators()), values_(function.registers.size()),
          arrivals_(function.blocks.size()) {}

    void run() {
        find_births();
        check_reads();
        for (const BlockId id : dominators_.preorder()) {
            std::vector<Instruction>& code = function_.blocks[id].code;
            for (Instruction& instruction : code) {
                improve(instruction, id);
            }
            std::erase_if(code, [](const Instruction& instruction) { return instruction.kind == Kind::Nothing; });
        }
        for (const BlockId id : function_.order) {
            std::vector<Instruction>& code = function_.blocks[id].code;
            code.insert(code.end() - 1, arrivals_[id].begin(), arrivals_[id].end());
        }
    }

private:
    struct Value {
        int writes = 0;
        BlockId birth{};      ///< the block of its one write, or the one that all its writes jump to
        BlockId written_in{}; ///< the block of the latest write that a walk has passed
        bool is_steady = true;
        Register replacement{};
    };

    void find_births() {
        for (const BlockId id : function_.order) {
            for (const Instruction& instruction : function_.blocks[id].code) {
                if (is_virtual(instruction.result)) {
                    note_write(values_[instruction.result], id);
                }
            }
        }
        for (Value& value : values_) {
            value.is_steady &= value.writes == 1 ||
                               (value.birth && std::cmp_equal(flow_.predecessors(value.birth).size(), value.writes));
            value.written_in = {};
        }
    }

    void note_write(Value& value, BlockId id) const {
        const auto jump_target = [&](BlockId from) {
            return function_.blocks[from].successor_count() == 1 ? function_.blocks[from].targets[0] : BlockId();
        };
        if (++value.writes == 1) {
            value.birth = id;
        } else {
            value.birth = jump_target(id);
            value.is_steady &= value.written_in != id && value.birth == jump_target(value.written_in);
        }
        value.written_in = id;
    }

    void check_reads() {
        for (const BlockId id : function_.order) {
            for (const Instruction& instruction : function_.blocks[id].code) {
                for_each_read(instruction, [&](Register reg) {
                    Value& value = values_[reg];
                    const bool is_written_above = value.written_in == id;
                    value.is_steady = value.is_steady && dominators_.dominates(value.birth, id) &&
                                      (value.writes > 1 ? !is_written_above : value.birth != id || is_written_above);
                });
                if (instruction.result) {
                    values_[instruction.result].written_in = id;
                }
            }
        }
    }

    bool is_movable(const Instruction& instruction) const {
        return (instruction.kind == Kind::Constant || instruction.kind == Kind::Pure) &&
               values_[instruction.result].writes == 1 && values_[instruction.result].is_steady &&
               std::ranges::all_of(instruction.sources,
                                   [&](Register reg) { return !is_virtual(reg) || values_[reg].is_steady; });
    }

    /// The least frequent block, on the way out of the loops around `id`, where the sources are already born.
    BlockId best_place(const Instruction& instruction, BlockId id) const {
        BlockId best = id;
        float bar = hoisting_tolerance * function_.blocks[id].frequency;
        for (LoopId loop = flow_.loop_of(id); loop != whole_function; loop = flow_.loop(loop).parent) {
            const BlockId above = dominators_.immediate(flow_.loop(loop).header);
            if (!std::ranges::all_of(instruction.sources, [&](Register reg) { return is_ready_after(reg, above); })) {
                break;
            }
            if (function_.blocks[above].frequency < bar) {
                best = above;
                bar = hoisting_tolerance * function_.blocks[above].frequency;
            }
        }
        return best;
    }

    /// At the end of a block that jumps to its birth, a register has already been written for the next round.
    bool is_ready_after(Register reg, BlockId id) const {
        return !is_virtual(reg) ||
               (dominators_.dominates(values_[reg].birth, id) &&
                (values_[reg].writes == 1 || function_.blocks[id].targets[0] != values_[reg].birth));
    }

    void improve(Instruction& instruction, BlockId id) {
        for (Register& source : instruction.sources) {
            source = source && values_[source].replacement ? values_[source].replacement : source;
        }
        if (!is_movable(instruction)) {
            return;
        }
        const BlockId place = best_place(instruction, id);
        Value& value = values_[instruction.result];
        auto [known, is_new] = computed_.try_emplace(instruction, instruction.result);
        if (!is_new && is_worth_sharing(instruction, known->second, id, place)) {
            value.replacement = known->second;
            instruction.kind = Kind::Nothing;
            return;
        }
        known->second = instruction.result;
        value.birth = place;
        if (place != id) {
            arrivals_[place].push_back(instruction);
            instruction.kind = Kind::Nothing;
        }
    }

    /// A constant is shared only where it would be at hand anyway, so that it does not live long for little gain.
    bool is_worth_sharing(const Instruction& instruction, Register earlier, BlockId id, BlockId place) const {
        const BlockId birth = values_[earlier].birth;
        return dominators_.dominates(birth, id) &&
               (instruction.kind != Kind::Constant || flow_.loop_of(id) != whole_function ||
                dominators_.depth(place) - dominators_.depth(birth) <= near_enough);
    }

    static constexpr int near_enough = 8;

    Function& function_;
    const Flow& flow_;
    const ir::Dominators& dominators_;
    IdVector<Register, Value> values_;
    IdVector<BlockId, std::vector<Instruction>> arrivals_; ///< hoisted to the end of each block
    std::unordered_map<Instruction, Register, ComputationHash, SameComputation> computed_;
};

} // namespace

void hoist_and_share(Function& function, const Flow& flow) {
    Hoister(function, flow).run();
}

} // namespace quadc::codegen
