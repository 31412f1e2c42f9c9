// Loop-invariant code motion and value numbering for what selection made: constants, addresses and scaled indexes.
//
// The code is no longer in SSA form, so the pass must know that a source keeps its value from one place to another
// that the first dominates. The instructions are numbered along a reverse postorder with each loop in one piece. All
// that can run between the two places then lies between them, or in a loop around the second alone.
#include "codegen/improve/improve.h"

#include <algorithm>
#include <unordered_map>

namespace quadc::codegen {
namespace {

/// A constant in a branch of a loop leaves it even if that seems to run it up to this many times as often: the
/// allocator moves it back if it holds a register to no purpose.
constexpr float hoisting_tolerance = 2;

/// Outside loops, a constant is shared only so many levels down the dominator tree.
constexpr int sharing_depth = 8;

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
          starts_(function.blocks.size()), ends_(function.blocks.size()), arrivals_(function.blocks.size()) {}

    void run() {
        number_instructions();
        check_reads();
        for (const BlockId id : dominators_.preorder()) {
            Site site{id, starts_[id]};
            for (Instruction& instruction : function_.blocks[id].code) {
                improve(instruction, site);
                ++site.number;
            }
        }
        for (const BlockId id : function_.order) {
            std::vector<Instruction>& code = function_.blocks[id].code;
            std::erase_if(code, [](const Instruction& instruction) { return instruction.kind == Kind::Nothing; });
            code.insert(code.end() - 1, arrivals_[id].begin(), arrivals_[id].end());
        }
    }

private:
    struct Site {
        BlockId block{};
        std::uint32_t number = 0;
    };

    struct Value {
        Site birth{};                          ///< its first write
        std::vector<std::uint32_t> rewrites{}; ///< the numbers of the others
        bool is_steady = true;                 ///< it has one write, which dominates every read
        Register replacement{};
    };

    void number_instructions() {
        std::uint32_t number = 0;
        for (const BlockId id : function_.order) {
            starts_[id] = number;
            for (const Instruction& instruction : function_.blocks[id].code) {
                if (is_virtual(instruction.result) && !values_[instruction.result].birth.block) {
                    values_[instruction.result].birth = {id, number};
                } else if (is_virtual(instruction.result)) {
                    values_[instruction.result].rewrites.push_back(number);
                    values_[instruction.result].is_steady = false;
                }
                if (instruction.kind == Kind::Call) {
                    calls_.push_back(number);
                }
                ends_[id] = number++;
            }
        }
    }

    bool dominates(Site above, Site below) const {
        return above.block == below.block ? above.number < below.number
                                          : above.block && dominators_.dominates(above.block, below.block);
    }

    void check_reads() {
        for (const BlockId id : function_.order) {
            Site site{id, starts_[id]};
            for (const Instruction& instruction : function_.blocks[id].code) {
                for_each_read(instruction, [&](Register reg) {
                    values_[reg].is_steady = values_[reg].is_steady && dominates(values_[reg].birth, site);
                });
                ++site.number;
            }
        }
    }

    static bool lies_between(const std::vector<std::uint32_t>& numbers, std::uint32_t first, std::uint32_t last) {
        const auto next = std::ranges::upper_bound(numbers, first);
        return next != numbers.end() && *next < last;
    }

    /// Whether the instruction would give the same result just after `above` as it does at `below`.
    bool sources_hold(const Instruction& instruction, Site above, Site below) const {
        std::uint32_t last = below.number;
        for (LoopId loop = flow_.loop_of(below.block); !flow_.is_in(above.block, loop);
             loop = flow_.loop(loop).parent) {
            last = ends_[flow_.loop(loop).last];
        }
        return std::ranges::all_of(instruction.sources, [&](Register reg) {
            if (!is_virtual(reg)) {
                return true;
            }
            const Value& value = values_[reg];
            if (value.is_steady) {
                return dominates(value.birth, {above.block, above.number + 1});
            }
            return flow_.is_structured() && value.birth.number <= above.number &&
                   !lies_between(value.rewrites, above.number, last);
        });
    }

    /// The least frequent place on the way out of the loops around `site`.
    Site best_place(const Instruction& instruction, Site site) const {
        Site best = site;
        for (LoopId loop = flow_.loop_of(site.block); loop != whole_function; loop = flow_.loop(loop).parent) {
            const BlockId above = dominators_.immediate(flow_.loop(loop).header);
            if (!sources_hold(instruction, {above, ends_[above]}, site)) {
                break;
            }
            if (function_.blocks[above].frequency < hoisting_tolerance * function_.blocks[best.block].frequency) {
                best = {above, ends_[above]};
            }
        }
        return best;
    }

    void improve(Instruction& instruction, Site site) {
        for (Register& source : instruction.sources) {
            source = source && values_[source].replacement ? values_[source].replacement : source;
        }
        if ((instruction.kind != Kind::Constant && instruction.kind != Kind::Pure) || !is_virtual(instruction.result) ||
            !values_[instruction.result].is_steady) {
            return;
        }
        const Site place = best_place(instruction, site);
        Value& value = values_[instruction.result];
        auto [known, is_new] = computed_.try_emplace(instruction, instruction.result);
        const Site earlier = values_[known->second].birth;
        if (!is_new && dominates(earlier, site) && sources_hold(instruction, earlier, site) &&
            is_worth_sharing(instruction, earlier, site, place)) {
            value.replacement = known->second;
            instruction.kind = Kind::Nothing;
            return;
        }
        known->second = instruction.result;
        value.birth = place;
        if (place.block != site.block) {
            arrivals_[place.block].push_back(instruction);
            instruction.kind = Kind::Nothing;
        }
    }

    /// A value should not live long for little gain. To keep one across a call costs more than one instruction.
    bool is_worth_sharing(const Instruction& instruction, Site earlier, Site site, Site place) const {
        if (instruction.kind != Kind::Constant) {
            return !lies_between(calls_, earlier.number, place.number);
        }
        return flow_.loop_of(site.block) != whole_function ||
               dominators_.depth(place.block) - dominators_.depth(earlier.block) <= sharing_depth;
    }

    Function& function_;
    const Flow& flow_;
    const ir::Dominators& dominators_;
    IdVector<Register, Value> values_;
    IdVector<BlockId, std::uint32_t> starts_;
    IdVector<BlockId, std::uint32_t> ends_; ///< the numbers of the terminators
    std::vector<std::uint32_t> calls_;
    IdVector<BlockId, std::vector<Instruction>> arrivals_; ///< hoisted to the end of each block
    std::unordered_map<Instruction, Register, ComputationHash, SameComputation> computed_;
};

} // namespace

void hoist_and_share(Function& function, const Flow& flow) {
    Hoister(function, flow).run();
}

} // namespace quadc::codegen
