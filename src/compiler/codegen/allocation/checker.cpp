// Validates a register allocation after the fact (Rideau and Leroy, "Validating register allocation and spilling").
//
// It walks both versions of the code backward, side by side, with a set of equations "value = place": what must hold
// here for the rest of the code to agree. Reading a value from a place adds an equation. A move renames one side.
// Any other write removes its own equation, and no other may mention its value or its place. The sets flow to the
// predecessors until they reach a fixed point.
#include "codegen/allocation/allocation.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

namespace quadc::codegen {
namespace {

/// A value is a register of the code before; a place is a register of the code after or, above those, a slot or a
/// constant.
using Equation = std::pair<std::uint32_t, std::uint32_t>;

class Equations {
public:
    void add(std::uint32_t value, std::uint32_t place) {
        by_value_.emplace(value, place);
        by_place_.emplace(place, value);
    }

    /// Removes the equations of a value and returns their places, or the other way round.
    std::vector<std::uint32_t> take_value(std::uint32_t value) { return take(by_value_, by_place_, value); }
    std::vector<std::uint32_t> take_place(std::uint32_t place) { return take(by_place_, by_value_, place); }
    const std::set<Equation>& all() const { return by_value_; }

private:
    static std::vector<std::uint32_t> take(std::set<Equation>& index, std::set<Equation>& mirror, std::uint32_t key) {
        std::vector<std::uint32_t> others;
        for (auto next = index.lower_bound({key, 0}); next != index.end() && next->first == key;) {
            others.push_back(next->second);
            mirror.erase({next->second, key});
            next = index.erase(next);
        }
        return others;
    }

    std::set<Equation> by_value_;
    std::set<Equation> by_place_;
};

class AllocationChecker {
public:
    AllocationChecker(const Function& before, const Function& after, bool allows_virtual)
        : before_(before), after_(after), allows_virtual_(allows_virtual) {}

    std::optional<std::string> run() {
        const graph::FlowGraph graph = flow_graph_of(before_);
        IdVector<BlockId, std::set<Equation>> seen(before_.blocks.size()); // at the end of each block
        IdVector<BlockId, Equations> fresh(before_.blocks.size());         // those that have not gone through it yet
        IdVector<BlockId, bool> is_pending(before_.blocks.size(), true);
        std::vector<BlockId> pending = before_.order;
        while (!pending.empty() && !flaw_) {
            block_ = pending.back();
            pending.pop_back();
            is_pending[block_] = false;
            needed_ = std::exchange(fresh[block_], {});
            check_block();
            for (const auto& [value, place] : needed_.all()) {
                // A virtual register that is needed on entry was never assigned, so any place will do for it.
                require(block_ != entry_block || value >= physical_count || value == place, "an argument is misplaced");
                for (const BlockId predecessor : graph.predecessors(block_)) {
                    if (seen[predecessor].emplace(value, place).second) {
                        fresh[predecessor].add(value, place);
                        if (!is_pending[predecessor]) {
                            is_pending[predecessor] = true;
                            pending.push_back(predecessor);
                        }
                    }
                }
            }
        }
        return flaw_;
    }

private:
    void require(bool holds, std::string_view message) {
        if (!holds && !flaw_) {
            flaw_ = fmt::format("in block {}, {}", block_.index(), message);
        }
    }

    void check_block() {
        const std::vector<Instruction>& old_code = before_.blocks[block_].code;
        const std::vector<Instruction>& new_code = after_.blocks[block_].code;
        auto original = old_code.rbegin();
        for (auto next = new_code.rbegin(); next != new_code.rend() && !flaw_; ++next) {
            require(allows_virtual_ || !is_virtual(next->result), "a virtual register is left");
            if (next->is_inserted) {
                undo_transfer(*next);
            } else if (original == old_code.rend()) {
                require(false, "an instruction was added");
            } else {
                undo(*original++, *next);
            }
        }
        require(original == old_code.rend(), "an instruction was lost");
    }

    void undo(const Instruction& original, const Instruction& allocated) {
        if (original.kind == Kind::Move) {
            for (const std::uint32_t place : needed_.take_value(original.result.index())) {
                needed_.add(original.sources[0].index(), place);
            }
            undo_transfer(allocated);
            return;
        }
        if (allocated.kind == Kind::Nothing) {
            require(original.kind == Kind::Nothing || before_.can_repeat(original), "an instruction was dropped");
            undo_write(original, {});
            return;
        }
        Instruction renamed = original;
        renamed.sources = allocated.sources;
        require(same_computation(renamed, allocated), "an instruction was changed");
        undo_write(original, allocated.result);
        const FixedRegisters fixed = before_.fixed_of(original);
        for_each_register(fixed.clobbers, [&](Register reg) {
            require(needed_.take_place(reg.index()).empty(), "a call clobbers a needed value");
        });
        for_each_register(fixed.reads, [&](Register reg) { read(reg, reg); });
        for (std::size_t index = 0; index < original.sources.size(); ++index) {
            if (original.sources[index]) {
                read(original.sources[index], allocated.sources[index]);
            }
        }
        if (original.keeps_result) {
            read(original.result, allocated.result);
        }
    }

    void read(Register value, Register place) {
        require((allows_virtual_ || is_physical(place)) && (is_virtual(value) || value == place),
                "an operand has no proper register");
        needed_.add(value.index(), place.index());
    }

    void undo_write(const Instruction& original, Register place) {
        for (const std::uint32_t expected : needed_.take_value(original.result.index())) {
            require(expected == place.index() || (before_.can_repeat(original) && expected == place_of(original)),
                    "a result is expected where it was not put");
        }
        require(needed_.take_place(place.index()).empty(), "a result overwrites a needed value");
    }

    /// An imaginary place that always holds what a repeatable instruction gives.
    std::uint32_t place_of(const Instruction& constant) {
        const std::uint32_t next = after_.registers.size() + after_.slots.size() + constants_.size();
        return constants_.try_emplace({constant.opcode, constant.immediate, constant.slot, constant.symbol.key()}, next)
            .first->second;
    }

    /// The effect of an instruction that only carries a value from place to place, or rematerialises one.
    void undo_transfer(const Instruction& transfer) {
        if (after_.can_repeat(transfer)) {
            rename_place(transfer.result.index(), place_of(transfer));
            return;
        }
        const std::uint32_t slot = after_.registers.size() + transfer.slot.index();
        switch (transfer.kind) {
        case Kind::Move: rename_place(transfer.result.index(), transfer.sources[0].index()); break;
        case Kind::Reload: rename_place(transfer.result.index(), slot); break;
        case Kind::Spill: rename_place(slot, transfer.sources[0].index()); break;
        default: require(transfer.kind == Kind::Nothing, "an instruction was added");
        }
    }

    void rename_place(std::uint32_t to, std::uint32_t from) {
        for (const std::uint32_t value : needed_.take_place(to)) {
            needed_.add(value, from);
        }
    }

    const Function& before_;
    const Function& after_;
    const bool allows_virtual_;
    std::map<std::tuple<const Opcode*, std::int32_t, SlotId, std::uint64_t>, std::uint32_t> constants_;
    BlockId block_;
    Equations needed_;
    std::optional<std::string> flaw_;
};

} // namespace

std::optional<std::string> find_allocation_flaw(const Function& before, const Function& after) {
    return AllocationChecker(before, after, false).run();
}

std::optional<std::string> find_coalescing_flaw(const Function& before, const Function& after) {
    return AllocationChecker(before, after, true).run();
}

} // namespace quadc::codegen
