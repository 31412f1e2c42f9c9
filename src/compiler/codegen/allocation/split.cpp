// Live-range splitting: the ways to cut a piece that found no register, from the cheapest to the last resort.
//
// The rewrite is legal when the parts are disjoint, and each instruction that needs the value in a register lies wholly
// within one part. Only a move, which can become a load or a store, and the definition of a rematerialised value may
// be left outside. rewrite.cpp joins any such parts correctly, so frequencies and costs only choose among the cuts.
#include "codegen/allocation/pieces.h"

#include <algorithm>
#include <limits>
#include <map>

namespace quadc::codegen {
namespace {

using Stage = Piece::Stage;

/// Sorts a piece's segments and occurrences into parts, by a number that `part_of` gives each block.
template <typename Classifier>
std::map<std::uint32_t, Piece> partition(const Allocation& allocation, const Piece& piece, Classifier&& part_of) {
    std::map<std::uint32_t, Piece> parts;
    const Piece blank{.value = piece.value, .stage = Stage::AtLoops, .depth = piece.depth};
    allocation.ranges.for_each_block(piece.segments, [&](BlockId block, Segment segment) {
        append(parts.try_emplace(part_of(block), blank).first->second.segments, segment);
    });
    for (const Occurrence occurrence : piece.occurrences) {
        parts.at(part_of(allocation.ranges.block_at(occurrence.point))).occurrences.push_back(occurrence);
    }
    return parts;
}

std::vector<Piece> split_at_frame(const Allocation& allocation, const Piece& piece) {
    std::vector<Piece> pieces;
    auto parts = partition(allocation, piece, [&](BlockId block) { return allocation.is_frameless[block] ? 1U : 0U; });
    if (parts.contains(1)) {
        for (auto& part : parts) {
            pieces.push_back(std::move(part.second));
        }
    }
    return pieces;
}

/// A loop gets a piece of its own if its uses would cost more than loading the value once before it.
std::vector<Piece> split_at_loops(const Allocation& allocation, const Piece& piece) {
    const Flow& flow = allocation.flow;
    std::map<LoopId, float> uses;
    for (const Occurrence occurrence : piece.occurrences) {
        if (const LoopId loop = flow.loop_at(allocation.ranges.block_at(occurrence.point), piece.depth + 1)) {
            uses[loop] += allocation.ranges.frequency_at(occurrence.point);
        }
    }
    std::erase_if(uses, [&](const auto& entry) {
        return entry.second <=
               allocation.function.blocks[flow.loop(entry.first).header].frequency / flow.trips_of(entry.first);
    });
    std::vector<Piece> pieces;
    if (uses.empty()) {
        return pieces;
    }
    auto parts = partition(allocation, piece, [&](BlockId block) {
        const LoopId loop = flow.loop_at(block, piece.depth + 1);
        return (uses.contains(loop) ? loop : whole_function).index();
    });
    for (auto& [loop, part] : parts) {
        part.stage = loop == whole_function.index() ? Stage::AtCalls : Stage::AtLoops;
        part.depth = piece.depth + 1;
        pieces.push_back(std::move(part));
    }
    return pieces;
}

/// Around each call that the piece crosses, the part of the block in which the value does not occur.
/// Empty if the calls are so many that the holes would cost more than they save.
Segments holes_at_calls(const Allocation& allocation, const Piece& piece) {
    const std::vector<Point>& calls = allocation.ranges.calls();
    const std::size_t most_holes = 4 * piece.occurrences.size() + 16;
    Segments holes;
    for (const Segment segment : piece.segments) {
        auto call = std::ranges::lower_bound(calls, segment.from);
        while (call != calls.end() && *call < segment.to) {
            const Segment block = allocation.ranges.extent(allocation.ranges.block_at(*call));
            Segment hole{std::max(segment.from, block.from), std::min(segment.to, block.to)};
            const auto next = std::ranges::upper_bound(piece.occurrences, *call, {}, &Occurrence::point);
            if (next != piece.occurrences.end()) {
                hole.to = std::min(hole.to, next->extent().from);
            }
            if (next != piece.occurrences.begin()) {
                hole.from = std::max(hole.from, std::prev(next)->extent().to);
            }
            holes.push_back(hole);
            if (holes.size() > most_holes) {
                return {};
            }
            call = std::lower_bound(call + 1, calls.end(), hole.to);
        }
    }
    return holes;
}

Piece without_calls(const Allocation& allocation, const Piece& piece) {
    Piece rest{.value = piece.value, .stage = Stage::AtBlocks, .occurrences = piece.occurrences};
    const Segments holes = holes_at_calls(allocation, piece);
    auto hole = holes.begin();
    for (Segment segment : piece.segments) {
        for (; hole != holes.end() && hole->from < segment.to; ++hole) {
            append(rest.segments, {segment.from, hole->from});
            segment.from = hole->to;
        }
        append(rest.segments, segment);
    }
    return rest;
}

/// Whether an instruction can do without a register for the value: a move becomes a load or a store, and the
/// definition of a rematerialised value can be deleted.
bool can_use_frame(const Allocation& allocation, Register value, Occurrence occurrence) {
    const Instruction& instruction = allocation.ranges.instruction_at(occurrence.point);
    if (instruction.kind == Kind::Move) {
        const bool is_real = allocation.function.registers[value].type == ir::Type::F32;
        return occurrence.writes || (is_physical(instruction.result) && is_float(instruction.result) == is_real);
    }
    return occurrence.writes && allocation.is_rematerialised(value);
}

/// Makes a piece of each run of occurrences that `stay_together` leaves unbroken.
template <typename Predicate>
std::vector<Piece> split_into_runs(const Allocation& allocation, const Piece& piece, Predicate&& stay_together) {
    std::vector<Piece> runs;
    const Occurrence* previous = nullptr;
    for (const Occurrence& occurrence : piece.occurrences) {
        if (previous != nullptr && occurrence.reads && stay_together(previous->point, occurrence.point)) {
            runs.back().stage = Stage::AtGaps;
            runs.back().segments.back().to = occurrence.extent().to;
            runs.back().occurrences.push_back(occurrence);
        } else {
            runs.push_back({piece.value, Stage::Never, {occurrence.extent()}, {occurrence}});
        }
        previous = &occurrence;
    }
    std::erase_if(runs, [&](const Piece& run) {
        return run.stage == Stage::Never && can_use_frame(allocation, run.value, run.occurrences.front());
    });
    return runs;
}

std::vector<Piece> split_at_blocks(const Allocation& allocation, const Piece& piece) {
    const LiveRanges& ranges = allocation.ranges;
    return split_into_runs(allocation, piece, [&](Point earlier, Point later) {
        const auto call = std::ranges::lower_bound(ranges.calls(), earlier);
        return ranges.block_at(earlier) == ranges.block_at(later) && (call == ranges.calls().end() || *call > later);
    });
}

/// Cuts every gap that is not shorter than the average, so at least one.
std::vector<Piece> split_at_gaps(const Allocation& allocation, const Piece& piece) {
    const Point average =
        (piece.occurrences.back().point - piece.occurrences.front().point) / (piece.occurrences.size() - 1);
    return split_into_runs(allocation, piece, [&](Point earlier, Point later) { return later - earlier < average; });
}

} // namespace

float cost_in_frame(const Allocation& allocation, const Piece& piece) {
    const float load = allocation.reload_cost(piece.value);
    const float store = allocation.is_rematerialised(piece.value) ? -load : allocation.machine.costs.store;
    float cost = 0;
    for (const Occurrence occurrence : piece.occurrences) {
        const float move = allocation.ranges.instruction_at(occurrence.point).kind == Kind::Move ? 1 : 0;
        const float each = (occurrence.reads ? load : 0) + (occurrence.writes ? store : 0) - move;
        cost += each * allocation.ranges.frequency_at(occurrence.point);
    }
    return cost;
}

float cost_around_calls(const Allocation& allocation, const Piece& piece) {
    const Segments holes = piece.stage <= Stage::AtCalls ? holes_at_calls(allocation, piece) : Segments();
    if (holes.empty()) {
        return std::numeric_limits<float>::infinity();
    }
    float crossings = 0;
    for (const Segment hole : holes) {
        crossings += allocation.ranges.frequency_at(hole.from);
    }
    float writes = 0;
    for (const Occurrence occurrence : piece.occurrences) {
        writes += occurrence.writes ? allocation.ranges.frequency_at(occurrence.point) : 0;
    }
    // A piece that is never written is stored once, on the way in.
    const float stores = std::min(crossings, writes > 0 ? writes : allocation.frame_frequency);
    const float store = allocation.is_rematerialised(piece.value) ? 0 : allocation.machine.costs.store;
    return crossings * allocation.reload_cost(piece.value) + stores * store;
}

std::vector<Piece> split_piece(const Allocation& allocation, const Piece& piece) {
    std::vector<Piece> parts;
    if (piece.stage == Stage::AtFrame) {
        parts = split_at_frame(allocation, piece);
    }
    if (parts.empty() && piece.stage <= Stage::AtLoops) {
        parts = split_at_loops(allocation, piece);
    }
    if (!parts.empty()) {
        std::erase_if(parts, [&](const Piece& part) { return part.occurrences.empty(); });
        return parts;
    }
    if (cost_around_calls(allocation, piece) < cost_in_frame(allocation, piece)) {
        return {without_calls(allocation, piece)};
    }
    return piece.stage <= Stage::AtBlocks ? split_at_blocks(allocation, piece) : split_at_gaps(allocation, piece);
}

} // namespace quadc::codegen
