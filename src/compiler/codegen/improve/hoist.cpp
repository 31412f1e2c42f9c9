// Loop-invariant code motion (LICM) and dominator-based value numbering on machine code. They remove the invariants and
// the common subexpressions that instruction selection made: constants, addresses and scaled indexes.
//
// The rewrite is legal when the instruction is Constant or Pure, so that it reads no memory and cannot trap, and its
// result has a single definition that dominates every use. The new place, or the earlier instruction whose result is
// reused, must dominate the old place. Each source must have the same value at both places and, unless the instruction
// is a Constant, no timer call may lie between them (Writes::can_move). Frequencies only choose among legal places.
#include "codegen/improve/improve.h"
#include "codegen/improve/writes.h"

#include <unordered_map>
#include <utility>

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

class CodeMotion {
public:
    CodeMotion(Function& function, const Flow& flow)
        : function_(function), flow_(flow), dominators_(flow.dominators()), writes_(function, flow),
          replacements_(function.registers.size()), shadowed_(function.registers.size()),
          hoisted_(function.blocks.size()), computed_(function.registers.size()) {}

    void run() {
        for (const BlockId id : dominators_.preorder()) {
            Site site = writes_.first_of(id);
            for (Instruction& instruction : function_.blocks[id].code) {
                improve(instruction, site);
                ++site.number;
            }
        }
        for (const BlockId id : function_.order) {
            std::vector<Instruction>& code = function_.blocks[id].code;
            std::erase_if(code, [](const Instruction& instruction) { return instruction.kind == Kind::Nothing; });
            code.insert(code.end() - 1, hoisted_[id].begin(), hoisted_[id].end());
        }
    }

private:
    /// The least frequent place on the way out of the loops around `site`.
    Site best_place(const Instruction& instruction, Site site) const {
        Site best = site;
        for (LoopId loop = flow_.loop_of(site.block); loop != whole_function; loop = flow_.loop(loop).parent) {
            const Site above = writes_.last_of(dominators_.immediate(flow_.loop(loop).header));
            if (!writes_.can_move(instruction, above, site)) {
                break;
            }
            if (function_.blocks[above.block].frequency < hoisting_tolerance * function_.blocks[best.block].frequency) {
                best = above;
            }
        }
        return best;
    }

    void improve(Instruction& instruction, Site site) {
        for (Register& source : instruction.sources) {
            source = source && replacements_[source] ? replacements_[source] : source;
        }
        if ((instruction.kind != Kind::Constant && instruction.kind != Kind::Pure) ||
            !writes_.has_single_definition(instruction.result)) {
            return;
        }
        const Site place = best_place(instruction, site);
        Register& latest = computed_[instruction];
        while (latest && !writes_.dominates(writes_.definition_of(latest), site)) {
            latest = shadowed_[latest];
        }
        if (latest && writes_.can_move(instruction, writes_.definition_of(latest), site) &&
            is_worth_sharing(instruction, writes_.definition_of(latest), site, place)) {
            replacements_[instruction.result] = latest;
            instruction.kind = Kind::Nothing;
            return;
        }
        shadowed_[instruction.result] = std::exchange(latest, instruction.result);
        if (place.block != site.block) {
            writes_.move_definition(instruction.result, place);
            hoisted_[place.block].push_back(instruction);
            instruction.kind = Kind::Nothing;
        }
    }

    /// A value should not live long for little gain. To keep one across a call costs more than one instruction.
    bool is_worth_sharing(const Instruction& instruction, Site earlier, Site site, Site place) const {
        if (instruction.kind != Kind::Constant) {
            return !writes_.has_call_between(earlier, place);
        }
        return flow_.loop_of(site.block) != whole_function ||
               dominators_.depth(place.block) - dominators_.depth(earlier.block) <= sharing_depth;
    }

    Function& function_;
    const Flow& flow_;
    const graph::Dominators& dominators_;
    Writes writes_;
    IdVector<Register, Register> replacements_;
    IdVector<Register, Register> shadowed_; ///< the earlier result of the same computation, as in a scoped table
    IdVector<BlockId, std::vector<Instruction>> hoisted_; ///< hoisted to the end of each block
    std::unordered_map<Instruction, Register, ComputationHash, SameComputation> computed_;
};

} // namespace

void hoist_and_share(Function& function, const Flow& flow) {
    CodeMotion(function, flow).run();
}

} // namespace quadc::codegen
