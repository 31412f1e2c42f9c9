// Liveness, as ranges on a line along which the function's instructions are numbered.
//
// Each instruction has two points: it reads at an even one and writes at the next. So a value that dies in an
// instruction does not overlap the one that is born there. Each block starts with two more points, for its label.
#pragma once

#include "codegen/flow.h"

namespace quadc::codegen {

using Point = std::uint32_t;

/// The points from `from` up to, but not including, `to`.
struct Segment {
    Point from;
    Point to;
};

/// Disjoint, and in rising order.
using Segments = std::vector<Segment>;

/// Adds a segment that starts no earlier than the last one, and joins the two if they touch.
void append(Segments& segments, Segment segment);
bool covers(const Segments& segments, Point point);
bool overlap(const Segments& few, const Segments& many);

/// An instruction that names a virtual register.
struct Occurrence {
    Point point; ///< the instruction's first
    bool reads;
    bool writes;

    /// Where the value must be in a register for it.
    Segment extent() const { return {reads ? point : point + 1, writes ? point + 2 : point + 1}; }
};

struct LiveRange {
    Segments segments{};
    std::vector<Occurrence> occurrences{};

    /// False if following it through the flow graph would have cost too much. It then has no segments, and must live
    /// in the frame.
    bool is_known = true;
};

/// The function's instructions must stay where they are while this is in use.
class LiveRanges {
public:
    LiveRanges(Function& function, const Flow& flow);

    /// A physical register's range is where the code itself needs it, or clobbers it.
    LiveRange& operator[](Register reg) { return ranges_[reg]; }
    const LiveRange& operator[](Register reg) const { return ranges_[reg]; }

    Instruction& instruction_at(Point point) const { return *sites_[point / 2].instruction; }
    BlockId block_at(Point point) const { return sites_[point / 2].block; }
    float frequency_at(Point point) const { return function_.blocks[block_at(point)].frequency; }
    Segment extent(BlockId block) const { return extents_[block]; }
    Point end() const { return 2 * sites_.size(); }

    /// The first points of the calls, in rising order.
    const std::vector<Point>& calls() const { return calls_; }

    /// Calls `visit` with each block that the segments touch, and each part of them that lies in it.
    template <typename Visitor>
    void for_each_block(const Segments& segments, Visitor&& visit) const {
        for (const Segment segment : segments) {
            for (Point from = segment.from; from < segment.to;) {
                const BlockId block = block_at(from);
                const Point to = std::min(segment.to, extents_[block].to);
                visit(block, Segment{from, to});
                from = to;
            }
        }
    }

    /// The one instruction that writes a virtual register, if it can be repeated instead of a reload.
    const Instruction* recipe_for(Register reg) const;

private:
    struct Site {
        Instruction* instruction; ///< null for a label
        BlockId block;
    };

    /// Each mark is the register for which it last held, so none needs clearing.
    struct Marks {
        Register written;
        Register live_in;
        Register live_out;
        Register touched;
    };

    void number(BlockId id);
    void note(Register reg, Point point, bool writes);
    bool find_live_blocks(Register reg, const Flow& flow);
    void build_segments(Register reg);

    Function& function_;
    std::vector<Site> sites_;
    IdVector<BlockId, Segment> extents_;
    std::vector<Point> calls_;
    IdVector<Register, LiveRange> ranges_;
    IdVector<BlockId, Marks> marks_;
    std::vector<BlockId> touched_; ///< the blocks where the register in hand occurs or is live
    std::vector<BlockId> pending_;
    std::int64_t budget_ = 0;
};

/// Gives one name to the two sides of each Move whose ranges do not overlap, the most frequent first, and turns the
/// Move into Nothing.
void coalesce(Function& function, LiveRanges& ranges);

} // namespace quadc::codegen
