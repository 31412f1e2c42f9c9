// Peephole optimisation after register allocation (Dragon book, section 8.7): redundant loads, redundant moves and dead
// instructions. A forward data-flow analysis finds what each register holds, and a backward one the live registers.
//
// The rewrite is legal when, for each of the five rules:
// - A constant or a reload becomes a move, or goes, if on every path a register already holds that constant or the
//   contents of that slot. A write or a call ends the facts about its registers, and a spill those about its slot.
// - A constant is loaded before a loop too if its register is not live there.
// - An instruction goes if its result is not live, unless it is an Effect or a call.
// - An instruction writes straight to the destination of the move after it if its own result is not live after the
//   move, is not also a source, and is not fixed by a convention, and both are in one register file.
// - An instruction reads the source of the move before it if no convention fixes its sources, and the move stays in
//   one register file.
// The last two rely on every instruction's reading its sources before it writes its result. No rule moves arithmetic,
// so none takes work across a timer call.
#include "codegen/improve/improve.h"

#include <algorithm>
#include <optional>

namespace quadc::codegen {
namespace {

/// What each register is known to hold: the result of a Constant, or what is in a spill slot.
class Contents {
public:
    /// A register that already holds what the instruction would load, the instruction's own if possible.
    Register find(const Instruction& load) const {
        Register found;
        for (const Fact& fact : facts_) {
            if (matches(*fact.source, load) && found != load.result) {
                found = fact.reg;
            }
        }
        return found;
    }

    void step(const Function& function, const Instruction& instruction) {
        const Register from = instruction.kind == Kind::Move ? instruction.sources[0] : Register();
        const auto copied = std::ranges::find(facts_, from, &Fact::reg);
        const Instruction* source =
            copied != facts_.end() && is_float(from) == is_float(instruction.result) ? copied->source : nullptr;
        const RegisterSet written = set_of(instruction.result) | function.fixed_of(instruction).clobbers;
        std::erase_if(facts_, [&](const Fact& fact) {
            return contains(written, fact.reg) ||
                   (instruction.kind == Kind::Spill && fact.source->slot == instruction.slot);
        });
        if (instruction.kind == Kind::Constant || instruction.kind == Kind::Reload) {
            facts_.push_back({instruction.result, &instruction});
        } else if (instruction.kind == Kind::Spill && function.slots[instruction.slot].role == Slot::Role::Spill &&
                   facts_.size() < physical_count) {
            facts_.push_back({instruction.sources[0], &instruction});
        } else if (source != nullptr) {
            facts_.push_back({instruction.result, source});
        }
    }

    /// Keeps what holds on both paths, and says whether anything was lost.
    bool meet(const Contents& other) {
        return 0 < std::erase_if(facts_, [&](const Fact& fact) {
                   return std::ranges::none_of(other.facts_, [&](const Fact& theirs) {
                       return theirs.reg == fact.reg && matches(*theirs.source, *fact.source);
                   });
               });
    }

private:
    struct Fact {
        Register reg;
        const Instruction* source;
    };

    static bool matches(const Instruction& a, const Instruction& b) {
        return a.kind == Kind::Constant || b.kind == Kind::Constant ? same_computation(a, b) : a.slot == b.slot;
    }

    std::vector<Fact> facts_;
};

/// The contents at the start of each block, by the usual iteration to a fixed point.
IdVector<BlockId, std::optional<Contents>> find_contents(const Function& function) {
    IdVector<BlockId, std::optional<Contents>> at_start(function.blocks.size());
    IdVector<BlockId, bool> needs_visit(function.blocks.size(), true);
    at_start[entry_block].emplace();
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const BlockId id : function.order) {
            if (!needs_visit[id]) {
                continue;
            }
            needs_visit[id] = false;
            Contents contents = *at_start[id];
            for (const Instruction& instruction : function.blocks[id].code) {
                contents.step(function, instruction);
            }
            for (const BlockId successor : function.blocks[id].successors()) {
                if (!at_start[successor]) {
                    at_start[successor] = contents;
                } else if (at_start[successor]->meet(contents)) {
                    needs_visit[successor] = has_changed = true;
                }
            }
        }
    }
    return at_start;
}

void remove_redundant_loads(Function& function) {
    auto at_start = find_contents(function);
    std::vector<std::pair<Instruction*, Register>> found; // changed at the end, since the facts point into the code
    for (const BlockId id : function.order) {
        Contents& contents = *at_start[id];
        for (Instruction& instruction : function.blocks[id].code) {
            if (instruction.kind == Kind::Constant || instruction.kind == Kind::Reload) {
                const Register holder = contents.find(instruction);
                const bool is_costly = instruction.kind == Kind::Reload || instruction.opcode->length > 1;
                if (holder == instruction.result ||
                    (holder && is_costly && is_float(holder) == is_float(instruction.result))) {
                    found.emplace_back(&instruction, holder);
                }
            }
            contents.step(function, instruction);
        }
    }
    for (const auto& [load, holder] : found) {
        *load = {.kind = Kind::Move, .result = load->result, .sources = {holder}, .origin = load->origin};
    }
}

bool is_dead(const Instruction& instruction, RegisterSet live_after) {
    if (instruction.kind == Kind::Move && instruction.result == instruction.sources[0]) {
        return true;
    }
    const bool must_run = instruction.kind == Kind::Effect || instruction.kind == Kind::Call || !instruction.result;
    return instruction.kind == Kind::Nothing || (!must_run && !contains(live_after, instruction.result));
}

RegisterSet live_before(const Function& function, const Instruction& instruction, RegisterSet live) {
    if (is_dead(instruction, live)) {
        return live;
    }
    const FixedRegisters fixed = function.fixed_of(instruction);
    live &= ~(set_of(instruction.result) | fixed.clobbers);
    for_each_read(instruction, [&](Register reg) { live |= set_of(reg); });
    return live | fixed.reads;
}

/// Live-variable analysis of the physical registers, by the iterative algorithm on bit vectors (Dragon book, algorithm
/// 9.14). All the registers fit in one RegisterSet, and no live ranges are needed, so this does not use graph/.
IdVector<BlockId, RegisterSet> find_live_out(const Function& function, const Flow& flow) {
    IdVector<BlockId, RegisterSet> live_out(function.blocks.size());
    std::vector<BlockId> pending = function.order;
    while (!pending.empty()) {
        const BlockId id = pending.back();
        pending.pop_back();
        const std::vector<Instruction>& code = function.blocks[id].code;
        RegisterSet live = live_out[id];
        for (auto next = code.rbegin(); next != code.rend(); ++next) {
            live = live_before(function, *next, live);
        }
        for (const BlockId predecessor : flow.predecessors(id)) {
            if ((live & ~live_out[predecessor]) != 0) {
                live_out[predecessor] |= live;
                pending.push_back(predecessor);
            }
        }
    }
    return live_out;
}

/// The constants that are all that an innermost loop ever puts in their registers.
std::vector<Instruction> find_fixed_constants(const Function& function, std::span<const BlockId> loop, float entries) {
    std::vector<Instruction> constants;
    RegisterSet varying = 0;
    for (const BlockId id : loop) {
        for (const Instruction& instruction : function.blocks[id].code) {
            const auto known = std::ranges::find(constants, instruction.result, &Instruction::result);
            if (known == constants.end() && instruction.kind == Kind::Constant &&
                function.blocks[id].frequency > entries) {
                constants.push_back(instruction);
            } else if (known == constants.end() || !same_computation(*known, instruction)) {
                varying |= set_of(instruction.result) | function.fixed_of(instruction).clobbers;
            }
        }
    }
    std::erase_if(constants, [&](const Instruction& constant) { return contains(varying, constant.result); });
    return constants;
}

/// Loads such constants before the loop too, which makes those inside redundant. The number of a system call is one.
void preload_constants(Function& function, const Flow& flow) {
    const IdVector<BlockId, RegisterSet> live_out = find_live_out(function, flow);
    for (auto first = function.order.begin(); first != function.order.end(); ++first) {
        const LoopId id = flow.loop_of(*first);
        if (id == whole_function || flow.loop(id).header != *first) {
            continue;
        }
        const auto end =
            std::find_if(first, function.order.end(), [&](BlockId each) { return flow.loop_of(each) != id; });
        const BlockId above = flow.dominators().immediate(*first);
        Block& before = function.blocks[above];
        if (*std::prev(end) != flow.loop(id).last || before.successor_count() != 1) {
            continue;
        }
        for (const Instruction& constant : find_fixed_constants(function, {first, end}, before.frequency)) {
            if (!contains(live_out[above], constant.result)) {
                before.code.insert(before.code.end() - 1, constant);
            }
        }
    }
}

/// Whether `producer` can write straight to where the move after it copies its result.
bool can_write_directly(const Instruction& producer, const Instruction& move, RegisterSet live_after) {
    return move.kind == Kind::Move && producer.result == move.sources[0] && !contains(live_after, producer.result) &&
           !producer.keeps_result && !producer.fixed && is_float(producer.result) == is_float(move.result);
}

/// Lets an instruction read the source of the move before it, which may leave the move without a use.
void propagate_copy(const Instruction& move, Instruction& reader) {
    if (move.kind == Kind::Move && reader.kind != Kind::Return && !reader.fixed &&
        is_float(move.result) == is_float(move.sources[0])) {
        std::ranges::replace(reader.sources, move.result, move.sources[0]);
    }
}

void remove_dead_instructions(Function& function, const Flow& flow) {
    const IdVector<BlockId, RegisterSet> live_out = find_live_out(function, flow);
    for (const BlockId id : function.order) {
        std::vector<Instruction>& code = function.blocks[id].code;
        RegisterSet live = live_out[id];
        for (std::size_t index = code.size(); index-- > 0;) {
            if (is_dead(code[index], live)) {
                code[index].kind = Kind::Nothing;
            } else if (index > 0 && can_write_directly(code[index - 1], code[index], live)) {
                code[index - 1].result = code[index].result;
                code[index].kind = Kind::Nothing;
            } else if (index > 0) {
                propagate_copy(code[index - 1], code[index]);
            }
            live = live_before(function, code[index], live);
        }
        std::erase_if(code, [](const Instruction& instruction) { return instruction.kind == Kind::Nothing; });
    }
}

} // namespace

void optimise_peepholes(Function& function, const Flow& flow) {
    for (const BlockId id : function.order) {
        std::erase_if(function.blocks[id].code, [](const Instruction& each) { return is_dead(each, ~RegisterSet{0}); });
    }
    preload_constants(function, flow);
    remove_redundant_loads(function);
    remove_dead_instructions(function, flow);
}

} // namespace quadc::codegen
