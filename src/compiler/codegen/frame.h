// A function's activation record, or frame (Dragon book, section 7.2): when it is made, which registers it saves, and
// where its slots lie.
//
//     higher addresses    incoming arguments, in the caller's frame
//                         large objects, in order of first use
//                         saved registers, spills and small objects
//     stack pointer ->    outgoing arguments
#pragma once

#include "codegen/description.h"

namespace quadc::codegen {

/// A little under 2 GiB, so that an offset in a frame still fits in 32 bits when it is split into two parts.
constexpr std::int64_t largest_frame = std::int64_t{2032} << 20;

/// The blocks that call, use a slot or touch one of the `saved` registers, and all that can run after them.
IdVector<BlockId, bool> find_framed_blocks(const Function& function, RegisterSet saved);

/// After allocation, inserts the prologue and the epilogues. With `shrink_wrap`, which needs a function without
/// critical edges, a path that has no use for the frame does not make it. Returns what a call of the function clobbers.
RegisterSet insert_frame_code(Function& function, const Description& machine, bool shrink_wrap);

/// Hands out offsets from the stack pointer. A large object gets its own when code first names it, so the frame's
/// size is not known until the whole function has been printed: the prologue leaves a hole for it.
class FrameLayout {
public:
    FrameLayout(const Function& function, const Description& machine);

    /// Of any slot but an incoming argument, which lies its own offset above `size`.
    std::int64_t offset_of(SlotId slot);
    bool has_offset(SlotId slot) const;
    std::int64_t size() const;

private:
    const Function& function_;
    const Description& machine_;
    IdVector<SlotId, std::int64_t> offsets_;
    std::int64_t used_;
};

} // namespace quadc::codegen
