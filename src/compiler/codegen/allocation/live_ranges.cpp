// Numbers the instructions and lists where each register occurs. A virtual register's range then comes from
// live-variable analysis. A physical register is never live from one block to another, so it needs none.
#include "codegen/allocation/live_ranges.h"

#include <utility>

namespace quadc::codegen {

LiveRanges::LiveRanges(const Function& function, const Flow& flow)
    : Numbering(function.blocks.size()), function_(function), ranges_(function.registers.size()) {
    for (const BlockId block : function.order) {
        number(block);
    }
    const std::int64_t budget = 200'000 + std::int64_t{5} * end();
    graph::Liveness liveness(flow.graph(), *this, budget);
    for (LiveRange& range : ranges_) {
        if (!range.occurrences.empty()) {
            std::optional<Segments> segments = liveness.find_live_range(range.occurrences);
            range.is_known = segments.has_value();
            range.segments = std::move(segments).value_or(Segments());
            range.rematerialisation = find_rematerialisation(range);
        }
    }
}

void LiveRanges::number(BlockId id) {
    add_block(id, function_.blocks[id].code.size());
    instructions_.push_back(nullptr);
    for (const Instruction& instruction : function_.blocks[id].code) {
        const Point point = 2 * instructions_.size();
        instructions_.push_back(&instruction);
        const FixedRegisters fixed = function_.fixed_of(instruction);
        for_each_read(instruction, [&](Register reg) { note(reg, point, false); });
        for_each_register(fixed.reads, [&](Register reg) { note(reg, point, false); });
        for_each_register(fixed.clobbers, [&](Register reg) { note(reg, point, true); });
        if (instruction.result) {
            note(instruction.result, point, true);
        }
        if (instruction.kind == Kind::Call) {
            calls_.push_back(point);
        }
    }
}

void LiveRanges::note(Register reg, Point point, bool writes) {
    LiveRange& range = ranges_[reg];
    if (is_virtual(reg)) {
        if (range.occurrences.empty() || range.occurrences.back().point != point) {
            range.occurrences.reserve(2);
            range.occurrences.push_back({point, false, false});
        }
        (writes ? range.occurrences.back().writes : range.occurrences.back().reads) = true;
    } else if (writes) {
        append(range.segments, {point + 1, point + 2});
    } else if (const Point start = extent(block_at(point)).from;
               range.segments.empty() || range.segments.back().to <= start) {
        append(range.segments, {start, point + 1});
    } else {
        range.segments.back().to = point + 1;
    }
}

const Instruction* LiveRanges::find_rematerialisation(const LiveRange& range) const {
    if (std::ranges::count_if(range.occurrences, &Occurrence::writes) != 1) {
        return nullptr;
    }
    const Instruction& write = instruction_at(std::ranges::find_if(range.occurrences, &Occurrence::writes)->point);
    return function_.can_repeat(write) ? &write : nullptr;
}

} // namespace quadc::codegen
