// Solves the live-variable equations for one variable at a time, by path exploration: from each read, it searches
// backward until it meets a write. Unlike iteration over bit vectors, that costs only as much as the ranges are large.
#include "graph/liveness.h"

#include <algorithm>
#include <utility>

namespace quadc::graph {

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

void Numbering::add_block(BlockId block, std::size_t instruction_count) {
    extents_[block].from = end();
    blocks_.insert(blocks_.end(), instruction_count + 1, block);
    extents_[block].to = end();
}

std::optional<Segments> Liveness::find_live_range(std::span<const Occurrence> occurrences) {
    constexpr std::int64_t least_budget = 32;
    budget_ = std::max(budget_, least_budget);
    ++variable_;
    touched_.clear();
    pending_.clear();
    return find_live_blocks(occurrences) ? std::optional(build_segments(occurrences)) : std::nullopt;
}

void Liveness::touch(BlockId block) {
    if (std::exchange(marks_[block].touched, variable_) != variable_) {
        touched_.push_back(block);
    }
}

/// Does nothing if a write to the variable has been seen in the block.
void Liveness::make_live_in(BlockId block) {
    if (marks_[block].written != variable_ && std::exchange(marks_[block].live_in, variable_) != variable_) {
        pending_.push_back(block);
    }
}

bool Liveness::find_live_blocks(std::span<const Occurrence> occurrences) {
    for (const Occurrence occurrence : occurrences) {
        const BlockId block = numbering_.block_at(occurrence.point);
        touch(block);
        if (occurrence.reads) {
            make_live_in(block);
        }
        if (occurrence.writes) {
            marks_[block].written = variable_;
        }
    }
    while (!pending_.empty()) {
        const BlockId block = pending_.back();
        pending_.pop_back();
        for (const BlockId predecessor : graph_.predecessors(block)) {
            if (--budget_ < 0) {
                return false;
            }
            marks_[predecessor].live_out = variable_;
            touch(predecessor);
            make_live_in(predecessor);
        }
    }
    return true;
}

/// Only the first block of each consecutive run is sorted, since sorting them all would take most of the time.
void Liveness::sort_touched_blocks() {
    const auto is_touched = [&](Point point) {
        return point < numbering_.end() && marks_[numbering_.block_at(point)].touched == variable_;
    };
    starts_.clear();
    for (const BlockId block : touched_) {
        if (const Point start = numbering_.extent(block).from; start == 0 || !is_touched(start - 1)) {
            starts_.push_back(start);
        }
    }
    std::ranges::sort(starts_);
    touched_.clear();
    for (const Point start : starts_) {
        for (Point point = start; is_touched(point); point = numbering_.extent(touched_.back()).to) {
            touched_.push_back(numbering_.block_at(point));
        }
    }
}

Segments Liveness::build_segments(std::span<const Occurrence> occurrences) {
    if (touched_.size() > 1) {
        sort_touched_blocks();
    }
    segments_.clear();
    auto next = occurrences.begin();
    for (const BlockId block : touched_) {
        const Segment whole = numbering_.extent(block);
        Segment open{whole.from, whole.from};
        for (; next != occurrences.end() && next->point < whole.to; ++next) {
            if (!next->reads) {
                append(segments_, open);
                open.from = next->point + 1;
            }
            open.to = next->extent().to;
        }
        append(segments_, {open.from, marks_[block].live_out == variable_ ? whole.to : open.to});
    }
    return segments_;
}

} // namespace quadc::graph
