// The live range of every register, virtual or physical, over the points that graph/liveness.h describes.
#pragma once

#include "codegen/allocation/observer.h"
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

    /// The one instruction that writes the register, if repeating it can take the place of a reload.
    const Instruction* rematerialisation = nullptr;
};

/// The function's instructions must stay where they are while this is in use.
class LiveRanges : public graph::Numbering {
public:
    LiveRanges(const Function& function, const Flow& flow);

    /// A physical register's range is where the code itself needs it, or clobbers it.
    const LiveRange& operator[](Register reg) const { return ranges_[reg]; }

    const Instruction& instruction_at(Point point) const { return *instructions_[point / 2]; }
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

private:
    void number(BlockId id);
    void note(Register reg, Point point, bool writes);
    const Instruction* find_rematerialisation(const LiveRange& range) const;

    const Function& function_;
    std::vector<const Instruction*> instructions_; ///< for each pair of points; null for a label
    std::vector<Point> calls_;
    IdVector<Register, LiveRange> ranges_;
};

} // namespace quadc::codegen
