// Text cannot be overwritten in place as machine words can, so what fills a hole is kept aside and spliced in later.
#include "codegen/code_buffer.h"

#include "support/failure.h"
#include "support/text.h"

#include <fmt/core.h>

#include <utility>

namespace quadc::codegen {
namespace {

/// So much text is still in the cache when the sink takes it.
constexpr std::size_t piece_bytes = std::size_t{256} << 10;

/// Several lines of assembly as one.
std::string on_one_line(std::string_view lines) {
    std::string joined;
    for (const std::string_view line : split(trimmed(lines), '\n')) {
        joined += (joined.empty() ? "" : "; ") + printable(trimmed(line));
    }
    return joined.empty() ? "nothing" : joined;
}

} // namespace

void CodeBuffer::refer(Hole hole) {
    hole.address = address_;
    Label& label = labels_[hole.label];
    if (label.value) {
        filler_(hole, *label.value);
        return;
    }
    label.first_gap = gaps_.add({hole, position_, end_of(pending_), label.first_gap});
    ++open_gaps_;
    address_ += hole.length;
    if (trace_) {
        trace_({"hole", fmt::format("hole at {} waits for {}", hole.address, label.name), position_});
    }
}

void CodeBuffer::define(LabelId label, std::int64_t value) {
    labels_[label].value = value;
    for (GapId next = std::exchange(labels_[label].first_gap, {}); next; next = gaps_[next].next) {
        Gap& gap = gaps_[next];
        fill(gap, value);
        if (trace_) {
            const std::string_view patch = patches_.text.view().substr(gap.patch_begin.byte);
            trace_({"fill",
                    fmt::format("fill hole at {}, now that {} is {}: {}", gap.hole.address, name_of(label), value,
                                on_one_line(patch)),
                    gap.position});
        }
    }
}

void CodeBuffer::fill(Gap& gap, std::int64_t value) {
    const std::int64_t address = std::exchange(address_, gap.hole.address);
    const Offset position = std::exchange(position_, gap.position);
    gap.patch_begin = end_of(patches_);
    pending_.swap(patches_); // the filler writes through the usual calls
    filler_(gap.hole, value);
    pending_.swap(patches_);
    gap.patch_end = end_of(patches_);
    if (address_ > gap.hole.address + gap.hole.length) {
        throw InternalError("code does not fit the hole that was left for it");
    }
    address_ = address;
    position_ = position;
    --open_gaps_;
}

void CodeBuffer::finish_part(const Draft& lines, Mark begin, Mark end) {
    finished_.text.append(lines.text.view(), begin.byte, end.byte - begin.byte);
    finished_.positions.insert(finished_.positions.end(), lines.positions.data() + begin.line,
                               lines.positions.data() + end.line);
    if (sink_ && finished_.text.size() >= piece_bytes) {
        sink_(finished_.text);
        finished_.text.clear();
        finished_.positions.clear();
    }
}

void CodeBuffer::flush() {
    if (open_gaps_ > 0) {
        return;
    }
    Mark done;
    for (const Gap& gap : gaps_) {
        finish_part(pending_, done, gap.place);
        finish_part(patches_, gap.patch_begin, gap.patch_end);
        done = gap.place;
    }
    finish_part(pending_, done, end_of(pending_));
    gaps_.clear();
    for (Draft* lines : {&pending_, &patches_}) {
        lines->text.truncate(0);
        lines->positions.clear();
    }
}

CodeBuffer::Lines CodeBuffer::finish() {
    if (open_gaps_ > 0) {
        throw InternalError("a hole in the code was never filled");
    }
    flush();
    return std::move(finished_);
}

} // namespace quadc::codegen
