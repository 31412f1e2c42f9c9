// Aggressive coalescing. It may make a range that is hard to place, but splitting can cut that again.
#include "codegen/allocation/live_ranges.h"
#include "support/disjoint_sets.h"

#include <algorithm>

namespace quadc::codegen {
namespace {

/// Merging copies both ranges. Past this much work for each point of the function, only small ones are merged.
constexpr std::int64_t merge_work_per_point = 50;
constexpr std::size_t small_range = 64;

class Coalescer {
public:
    Coalescer(Function& function, LiveRanges& ranges)
        : function_(function), ranges_(ranges), names_(function.registers.size()),
          budget_(merge_work_per_point * ranges.end()) {}

    void run() {
        std::vector<BlockId> blocks = function_.order;
        std::ranges::stable_sort(blocks, std::greater(), [&](BlockId id) { return function_.blocks[id].frequency; });
        for (const BlockId id : blocks) {
            for (const Instruction& move : function_.blocks[id].code) {
                if (move.kind == Kind::Move && is_virtual(move.result) && is_virtual(move.sources[0])) {
                    try_to_merge(name_of(move.result), name_of(move.sources[0]));
                }
            }
        }
        for (const BlockId id : blocks) {
            for (Instruction& instruction : function_.blocks[id].code) {
                rename(instruction);
            }
        }
        for (const Register reg : function_.registers.ids()) {
            std::erase_if(ranges_[reg].occurrences, [&](Occurrence occurrence) {
                return ranges_.instruction_at(occurrence.point).kind == Kind::Nothing;
            });
        }
    }

private:
    Register name_of(Register reg) { return reg ? names_.find(reg) : reg; }

    void try_to_merge(Register into, Register from) {
        LiveRange& kept = ranges_[into];
        LiveRange& gone = ranges_[from];
        const std::size_t work =
            kept.segments.size() + kept.occurrences.size() + gone.segments.size() + gone.occurrences.size();
        if (into == from || !kept.is_known || !gone.is_known || (work > small_range && budget_ < 0) ||
            function_.registers[into].type != function_.registers[from].type) {
            return;
        }
        budget_ -= static_cast<std::int64_t>(work);
        if (overlap(gone.segments, kept.segments) || ranges_.recipe_for(from) != nullptr) {
            return;
        }
        kept.segments = merged(kept.segments, gone.segments);
        kept.occurrences = merged(kept.occurrences, gone.occurrences);
        gone = {};
        names_.unite(into, from);
    }

    static Segments merged(const Segments& a, const Segments& b) {
        Segments all(a.size() + b.size());
        std::ranges::merge(a, b, all.begin(), {}, &Segment::from, &Segment::from);
        Segments joined;
        joined.reserve(all.size());
        for (const Segment segment : all) {
            append(joined, segment);
        }
        return joined;
    }

    static std::vector<Occurrence> merged(const std::vector<Occurrence>& a, const std::vector<Occurrence>& b) {
        std::vector<Occurrence> all(a.size() + b.size());
        std::ranges::merge(a, b, all.begin(), {}, &Occurrence::point, &Occurrence::point);
        std::size_t count = 0;
        for (const Occurrence next : all) {
            if (count > 0 && all[count - 1].point == next.point) {
                all[count - 1] = {next.point, true, true}; // one died in the instruction that gave birth to the other
            } else {
                all[count++] = next;
            }
        }
        all.resize(count);
        return all;
    }

    void rename(Instruction& instruction) {
        instruction.result = name_of(instruction.result);
        for (Register& source : instruction.sources) {
            source = name_of(source);
        }
        if (instruction.kind == Kind::Move && instruction.result == instruction.sources[0]) {
            instruction = {.origin = instruction.origin};
        }
    }

    Function& function_;
    LiveRanges& ranges_;
    DisjointSets<Register> names_;
    std::int64_t budget_;
};

} // namespace

void coalesce(Function& function, LiveRanges& ranges) {
    Coalescer(function, ranges).run();
}

} // namespace quadc::codegen
