// Aggressive coalescing of virtual registers. It may make a live range that is hard to place, but splitting can cut
// that again.
//
// The rewrite is legal when the two registers have the same type and their live ranges are known and disjoint.
#include "codegen/allocation/allocation.h"
#include "codegen/allocation/live_ranges.h"
#include "graph/coalescing.h"

#include <algorithm>

namespace quadc::codegen {

CoalescedNames coalesce(Function& function, const Flow& flow) {
    const LiveRanges ranges(function, flow);
    graph::Coalescer<Register> coalescer(function.registers.size(), [&](Register reg) {
        return ranges[reg].is_known ? std::optional(ranges[reg].segments) : std::nullopt;
    });
    std::vector<BlockId> blocks = function.order;
    std::ranges::stable_sort(blocks, std::greater(), [&](BlockId id) { return function.blocks[id].frequency; });
    for (const BlockId id : blocks) {
        for (const Instruction& move : function.blocks[id].code) {
            const Register from = move.sources[0];
            // A constant stays apart, because after a merge it could not be rematerialised.
            if (move.kind == Kind::Move && is_virtual(move.result) && is_virtual(from) &&
                function.registers[move.result].type == function.registers[from].type &&
                ranges[from].rematerialisation == nullptr) {
                coalescer.try_to_merge(move.result, from);
            }
        }
    }

    CoalescedNames names(function.registers.size());
    for (const Register reg : names.ids()) {
        names[reg] = coalescer.name_of(reg);
    }
    const auto rename = [&](Register& reg) { reg = reg ? names[reg] : reg; };
    for (const BlockId id : blocks) {
        for (Instruction& instruction : function.blocks[id].code) {
            rename(instruction.result);
            std::ranges::for_each(instruction.sources, rename);
            if (instruction.kind == Kind::Move && instruction.result == instruction.sources[0]) {
                instruction = {.origin = instruction.origin};
            }
        }
    }
    return names;
}

} // namespace quadc::codegen
