// Live-variable analysis (Dragon book, section 9.2.5). A variable is live at a point if some path from there reads it
// before writing it. The result for a variable is its live range: intervals on a line of numbered points.
//
// Each instruction has two points: it reads at an even one and writes at the next. So a value that an instruction
// reads for the last time does not overlap its result. Each block starts with two more points, for its label.
#pragma once

#include "graph/flow_graph.h"

#include <optional>

namespace quadc::graph {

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

/// An instruction that names a variable.
struct Occurrence {
    Point point; ///< the instruction's first
    bool reads;
    bool writes;

    /// The points at which the instruction itself needs the variable.
    Segment extent() const { return {reads ? point : point + 1, writes ? point + 2 : point + 1}; }
};

/// The points of a function's blocks, in the order in which the blocks are added.
class Numbering {
public:
    explicit Numbering(std::size_t block_count) : extents_(block_count) {}

    void add_block(BlockId block, std::size_t instruction_count);
    BlockId block_at(Point point) const { return blocks_[point / 2]; }
    Segment extent(BlockId block) const { return extents_[block]; }
    Point end() const { return 2 * blocks_.size(); }

private:
    IdVector<BlockId, Segment> extents_;
    std::vector<BlockId> blocks_; ///< for each pair of points
};

class Liveness {
public:
    /// Many variables that are each live in many blocks would take quadratic time. So all the searches together may
    /// follow `budget` edges, and after that each may follow only a few.
    Liveness(const FlowGraph& graph, const Numbering& numbering, std::int64_t budget)
        : graph_(graph), numbering_(numbering), budget_(budget), marks_(graph.size()) {}

    /// The occurrences of one variable must be in the order in which its reads and writes happen. There is no result
    /// if the budget runs out, and then the caller must assume that the variable is live everywhere.
    std::optional<Segments> find_live_range(std::span<const Occurrence> occurrences);

private:
    /// Each mark is the number of the last variable for which it was true, so none needs clearing.
    struct Marks {
        std::uint32_t written = 0;
        std::uint32_t live_in = 0;
        std::uint32_t live_out = 0;
        std::uint32_t touched = 0;
    };

    void touch(BlockId block);
    void make_live_in(BlockId block);
    bool find_live_blocks(std::span<const Occurrence> occurrences);
    void sort_touched_blocks();
    Segments build_segments(std::span<const Occurrence> occurrences);

    const FlowGraph& graph_;
    const Numbering& numbering_;
    std::int64_t budget_;
    IdVector<BlockId, Marks> marks_;
    std::uint32_t variable_ = 0;
    std::vector<BlockId> touched_; ///< the blocks where the current variable occurs or is live
    std::vector<BlockId> pending_;
    std::vector<Point> starts_; ///< of the runs of touched blocks
    Segments segments_;         ///< the current variable's
};

} // namespace quadc::graph
