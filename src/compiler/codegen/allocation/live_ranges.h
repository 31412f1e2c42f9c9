// The live range of every register, virtual or physical, over the points that graph/liveness.h describes.
#pragma once

#include "codegen/flow.h"
#include "graph/liveness.h"

#include <algorithm>

namespace quadc::codegen {

using graph::Occurrence;
using graph::Point;
using graph::Segment;
using graph::Segments;

struct LiveRange {
    Segments segments{};
    std::vector<Occurrence> occurrences{};

    /// False if following it through the flow graph would have cost too much. It then has no segments, and must live
    /// in the frame.
    bool is_known = true;
};

/// The function's instructions must stay where they are while this is in use.
class LiveRanges : public graph::Numbering {
public:
    LiveRanges(Function& function, const Flow& flow);

    /// A physical register's range is where the code itself needs it, or clobbers it.
    LiveRange& operator[](Register reg) { return ranges_[reg]; }
    const LiveRange& operator[](Register reg) const { return ranges_[reg]; }

    Instruction& instruction_at(Point point) const { return *instructions_[point / 2]; }
    float frequency_at(Point point) const { return function_.blocks[block_at(point)].frequency; }

    /// The first points of the calls, in rising order.
    const std::vector<Point>& calls() const { return calls_; }

    /// Calls `visit` with each block that the segments touch, and each part of them that lies in it.
    template <typename Visitor>
    void for_each_block(const Segments& segments, Visitor&& visit) const {
        for (const Segment segment : segments) {
            for (Point from = segment.from; from < segment.to;) {
                const BlockId block = block_at(from);
                const Point to = std::min(segment.to, extent(block).to);
                visit(block, Segment{from, to});
                from = to;
            }
        }
    }

    /// The one instruction that writes a virtual register, if it can be repeated instead of a reload.
    const Instruction* recipe_for(Register reg) const;

private:
    void number(BlockId id);
    void note(Register reg, Point point, bool writes);

    Function& function_;
    std::vector<Instruction*> instructions_; ///< for each pair of points; null for a label
    std::vector<Point> calls_;
    IdVector<Register, LiveRange> ranges_;
};

/// Gives one name to the two sides of each Move whose ranges do not overlap, the most frequent first, and turns the
/// Move into Nothing.
void coalesce(Function& function, LiveRanges& ranges);

} // namespace quadc::codegen
