// Text cannot be overwritten in place as machine words can. So the lines that fill a hole are kept beside it, and are
// inserted as soon as no hole is open.
#include "codegen/code_buffer.h"

#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <utility>

namespace quadc::codegen {
namespace {

/// Several lines of assembly as one.
std::string on_one_line(std::string_view lines) {
    std::string joined;
    for (const std::string_view line : split(trimmed(lines), '\n')) {
        joined += (joined.empty() ? "" : "; ") + printable(trimmed(line));
    }
    return joined.empty() ? "nothing" : joined;
}

void append_lines(Assembly& code, std::string_view text, std::span<const Offset> positions) {
    code.text += text;
    code.positions.insert(code.positions.end(), positions.begin(), positions.end());
}

} // namespace

void Assembly::add_line(std::string_view line, Offset position) {
    text += line;
    text += '\n';
    positions.push_back(position);
}

void CodeBuffer::reserve(std::size_t lines) {
    constexpr std::size_t bytes_in_line = 32;
    finished_.text.reserve(finished_.text.size() + lines * bytes_in_line);
    finished_.positions.reserve(finished_.positions.size() + lines);
}

void CodeBuffer::add_line(std::string_view text, int length) {
    Assembly& code = being_filled_ ? gaps_[being_filled_].patch : open_gaps_ > 0 ? pending_ : finished_;
    code.add_line(text, position_);
    address_ += length;
}

void CodeBuffer::refer(Hole hole) {
    hole.address = address_;
    Label& label = labels_[hole.label];
    if (label.value) {
        filler_(hole, *label.value);
        return;
    }
    label.gaps.push_back(gaps_.add({hole, position_, pending_.text.size(), pending_.positions.size()}));
    ++open_gaps_;
    address_ += hole.length;
    if (trace_) {
        trace_({"hole", fmt::format("hole at {} waits for {}", hole.address, label.name), position_});
    }
}

void CodeBuffer::define(LabelId label, std::int64_t value) {
    labels_[label].value = value;
    while (!labels_[label].gaps.empty()) {
        const GapId latest = labels_[label].gaps.back();
        labels_[label].gaps.pop_back();
        fill(latest, value);
    }
    if (open_gaps_ == 0) {
        insert_patches();
    }
}

void CodeBuffer::fill(GapId id, std::int64_t value) {
    const Gap& gap = gaps_[id];
    const std::int64_t address = std::exchange(address_, gap.hole.address);
    const Offset position = std::exchange(position_, gap.position);
    being_filled_ = id;
    filler_(gap.hole, value);
    being_filled_ = {};
    if (address_ > gap.hole.address + gap.hole.length) {
        throw InternalError("code does not fit the hole that was left for it");
    }
    address_ = address;
    position_ = position;
    --open_gaps_;
    if (trace_) {
        trace_({"fill",
                fmt::format("fill hole at {}, now that {} is {}: {}", gap.hole.address, name_of(gap.hole.label), value,
                            on_one_line(gap.patch.text)),
                gap.position});
    }
}

/// Moves the pending lines to the finished ones, with each patch in its place.
void CodeBuffer::insert_patches() {
    const std::string_view text = pending_.text;
    const std::span<const Offset> positions = pending_.positions;
    std::size_t bytes = 0;
    std::size_t lines = 0;
    for (const Gap& gap : gaps_) {
        append_lines(finished_, text.substr(bytes, gap.bytes_before - bytes),
                     positions.subspan(lines, gap.lines_before - lines));
        append_lines(finished_, gap.patch.text, gap.patch.positions);
        bytes = gap.bytes_before;
        lines = gap.lines_before;
    }
    append_lines(finished_, text.substr(bytes), positions.subspan(lines));
    gaps_.clear();
    pending_.text.clear();
    pending_.positions.clear();
}

void CodeBuffer::hand_over(const TextSink& sink) {
    constexpr std::size_t least_piece = 256 << 10;
    if (finished_.text.size() >= least_piece) {
        sink(finished_.text);
        finished_.text.clear();
        finished_.positions.clear();
    }
}

Assembly CodeBuffer::finish() {
    if (open_gaps_ > 0) {
        throw InternalError("a hole in the code was never filled");
    }
    return std::move(finished_);
}

} // namespace quadc::codegen
