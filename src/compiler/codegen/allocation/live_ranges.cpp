// Liveness by path exploration: from each use, walk back through the flow graph until a definition is met.
// Unlike bit vectors, that costs only as much as the ranges are large; a budget keeps even that linear.
#include "codegen/allocation/live_ranges.h"

#include <algorithm>
#include <utility>

namespace quadc::codegen {
namespace {

/// The blocks that all the walks may visit: so many for a function, and so many more for each of its instructions.
constexpr std::int64_t visits_per_function = 200'000;
constexpr std::int64_t visits_per_instruction = 10;

/// What one walk may still visit when those are used up.
constexpr std::int64_t visits_per_register = 32;

} // namespace

void append(Segments& segments, Segment segment) {
    if (!segments.empty() && segments.back().to >= segment.from) {
        segments.back().to = std::max(segments.back().to, segment.to);
    } else if (segment.from < segment.to) {
        segments.push_back(segment);
    }
}

bool covers(const Segments& segments, Point point) {
    const auto found = std::ranges::upper_bound(segments, point, {}, &Segment::to);
    return found != segments.end() && found->from <= point;
}

bool overlap(const Segments& few, const Segments& many) {
    auto next = many.begin();
    for (const Segment segment : few) {
        next = std::ranges::upper_bound(next, many.end(), segment.from, {}, &Segment::to);
        if (next == many.end()) {
            return false;
        }
        if (next->from < segment.to) {
            return true;
        }
    }
    return false;
}

LiveRanges::LiveRanges(Function& function, const Flow& flow)
    : function_(function), extents_(function.blocks.size()), ranges_(function.registers.size()),
      marks_(function.blocks.size()) {
    for (const BlockId block : function.order) {
        number(block);
    }
    budget_ = visits_per_function + visits_per_instruction * static_cast<std::int64_t>(sites_.size());
    for (const Register reg : ranges_.ids()) {
        if (!ranges_[reg].occurrences.empty()) {
            ranges_[reg].is_known = find_live_blocks(reg, flow);
            if (ranges_[reg].is_known) {
                build_segments(reg);
            }
        }
    }
}

void LiveRanges::number(BlockId id) {
    extents_[id].from = end();
    sites_.push_back({nullptr, id});
    for (Instruction& instruction : function_.blocks[id].code) {
        const Point point = end();
        sites_.push_back({&instruction, id});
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
    extents_[id].to = end();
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
    } else if (const Point start = extents_[block_at(point)].from;
               range.segments.empty() || range.segments.back().to <= start) {
        append(range.segments, {start, point + 1});
    } else {
        range.segments.back().to = point + 1;
    }
}

bool LiveRanges::find_live_blocks(Register reg, const Flow& flow) {
    touched_.clear();
    pending_.clear();
    const auto touch = [&](BlockId block) {
        if (std::exchange(marks_[block].touched, reg) != reg) {
            touched_.push_back(block);
        }
    };
    const auto make_live_in = [&](BlockId block) {
        if (marks_[block].written != reg && std::exchange(marks_[block].live_in, reg) != reg) {
            pending_.push_back(block);
        }
    };
    for (const Occurrence occurrence : ranges_[reg].occurrences) {
        const BlockId block = block_at(occurrence.point);
        touch(block);
        if (occurrence.reads) {
            make_live_in(block);
        }
        if (occurrence.writes) {
            marks_[block].written = reg;
        }
    }
    budget_ = std::max(budget_, visits_per_register);
    while (!pending_.empty()) {
        const BlockId block = pending_.back();
        pending_.pop_back();
        for (const BlockId predecessor : flow.predecessors(block)) {
            if (--budget_ < 0) {
                return false;
            }
            marks_[predecessor].live_out = reg;
            touch(predecessor);
            make_live_in(predecessor);
        }
    }
    return true;
}

void LiveRanges::build_segments(Register reg) {
    LiveRange& range = ranges_[reg];
    std::ranges::sort(touched_, {}, [&](BlockId block) { return extents_[block].from; });
    auto next = range.occurrences.begin();
    for (const BlockId block : touched_) {
        const Segment whole = extents_[block];
        Segment open{whole.from, whole.from};
        for (; next != range.occurrences.end() && next->point < whole.to; ++next) {
            if (!next->reads) {
                append(range.segments, open);
                open.from = next->point + 1;
            }
            open.to = next->extent().to;
        }
        append(range.segments, {open.from, marks_[block].live_out == reg ? whole.to : open.to});
    }
}

const Instruction* LiveRanges::recipe_for(Register reg) const {
    const Instruction* recipe = nullptr;
    for (const Occurrence occurrence : ranges_[reg].occurrences) {
        if (occurrence.writes) {
            if (recipe != nullptr || !function_.can_repeat(instruction_at(occurrence.point))) {
                return nullptr;
            }
            recipe = &instruction_at(occurrence.point);
        }
    }
    return recipe;
}

} // namespace quadc::codegen
