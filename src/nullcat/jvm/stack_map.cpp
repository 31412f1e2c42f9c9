// Works out and encodes the frames of a method's StackMapTable.
#include "nullcat/jvm/stack_map.h"

#include "nullcat/jvm/opcodes.h"

#include <algorithm>
#include <cstdlib>

namespace quadc::nullcat {
namespace {

// A frame is written as its difference from the one before, where one of these forms can say it.
constexpr int short_distances = 64; ///< below this, the distance is part of the form's code
constexpr int one_on_stack_short = 64;
constexpr int one_on_stack = 247;
constexpr int same_locals = 251; ///< less the locals dropped, or plus those added
constexpr int most_locals_changed = 3;
constexpr int full_frame = 255;

enum VerifierTag : std::uint8_t {
    IntegerTag = 1,
    FloatTag = 2,
    DoubleTag = 3,
    LongTag = 4,
    NullTag = 5,
    UnconstructedThisTag = 6,
    ObjectTag = 7,
    UnconstructedTag = 8,
};

} // namespace

void StackMapWriter::add(Frame frame) {
    if (pending_ && pending_->address != frame.address) {
        write_pending();
    }
    pending_ = std::move(frame);
}

Table StackMapWriter::finish() {
    if (pending_) {
        write_pending();
    }
    return std::move(frames_);
}

void StackMapWriter::write_pending() {
    Frame& frame = *pending_;
    ByteWriter& out = frames_.add();
    const std::size_t distance = frame.address - after_previous_;
    const auto kept = static_cast<std::ptrdiff_t>(std::min(frame.locals.size(), previous_locals_.size()));
    const bool agrees = std::equal(frame.locals.begin(), frame.locals.begin() + kept, previous_locals_.begin());
    const std::ptrdiff_t added = std::ssize(frame.locals) - std::ssize(previous_locals_);

    if (agrees && added == 0 && frame.stack.size() <= 1) {
        if (distance < short_distances) {
            out.u1((frame.stack.empty() ? 0 : one_on_stack_short) + distance);
        } else {
            out.u1(frame.stack.empty() ? same_locals : one_on_stack);
            out.u2(distance);
        }
        write_types(out, frame.stack);
    } else if (agrees && std::abs(added) <= most_locals_changed && frame.stack.empty()) {
        out.u1(same_locals + added);
        out.u2(distance);
        write_types(out, std::span(frame.locals).subspan(kept));
    } else {
        out.u1(full_frame);
        out.u2(distance);
        out.u2(frame.locals.size());
        write_types(out, frame.locals);
        out.u2(frame.stack.size());
        write_types(out, frame.stack);
    }
    after_previous_ = frame.address + 1;
    previous_locals_ = std::move(frame.locals);
}

void StackMapWriter::write_types(ByteWriter& out, std::span<const VerifierType> types) {
    constexpr VerifierTag tags_by_family[] = {IntegerTag, LongTag, FloatTag, DoubleTag};
    for (const auto& [type, state, made_at] : types) {
        if (state == VerifierType::State::UnconstructedThis) {
            out.u1(UnconstructedThisTag);
        } else if (state == VerifierType::State::Unconstructed) {
            out.u1(UnconstructedTag);
            out.u2(made_at);
        } else if (type->is_primitive()) {
            out.u1(tags_by_family[family_offset(type)]);
        } else if (type->is(TypeKind::Null)) {
            out.u1(NullTag);
        } else {
            out.u1(ObjectTag);
            out.u2(pool_.type(type));
        }
    }
}

} // namespace quadc::nullcat
