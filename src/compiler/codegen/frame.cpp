// Prologues, epilogues and the layout of activation records. Shrink-wrapping moves the prologue from the entry to the
// paths that need it.
//
// The rewrite is legal when every path passes exactly one prologue before it calls, uses a slot of its own or touches a
// callee-saved register, and then passes an epilogue before it returns. That holds because the blocks with a frame
// include all their successors, and each edge that enters them gets a prologue, for which it must not be critical.
#include "codegen/frame.h"
#include "graph/depth_first.h"
#include "support/lists.h"

#include <algorithm>

namespace quadc::codegen {
namespace {

/// With more ways into the blocks that need the frame, it is made once on entry instead.
constexpr std::size_t most_prologues = 6;

/// In words. What is no larger goes near the stack pointer, where a short offset reaches it.
constexpr std::int64_t small_object = 16;

constexpr std::int64_t no_place = -1;

std::int64_t round_up(std::int64_t value, std::int64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

bool needs_frame(const Function& function, const Instruction& instruction, RegisterSet saved) {
    RegisterSet touched = set_of(instruction.result);
    for_each_read(instruction, [&](Register reg) { touched |= set_of(reg); });
    return instruction.kind == Kind::Call || (touched & saved) != 0 ||
           (instruction.slot && function.slots[instruction.slot].role != Slot::Role::Incoming);
}

class FrameBuilder {
public:
    FrameBuilder(Function& function, const Description& machine, RegisterSet saved) : function_(function) {
        prologue_.push_back({.kind = Kind::Enter});
        for_each_register(saved, [&](Register reg) {
            const SlotId slot = function.slots.add({Slot::Role::Spill, machine.word_size});
            prologue_.push_back({.kind = Kind::Spill, .sources = {reg}, .slot = slot});
            epilogue_.push_back({.kind = Kind::Reload, .result = reg, .slot = slot});
        });
        epilogue_.push_back({.kind = Kind::Leave});
    }

    void wrap_whole_function() {
        add_prologue(entry_block, false);
        for (const BlockId block : function_.order) {
            add_epilogue(block);
        }
    }

    void wrap(const IdVector<BlockId, bool>& has_frame) {
        IdVector<BlockId, bool> follows_frame(function_.blocks.size()); // on at least one edge
        for (const BlockId block : function_.order) {
            for (const BlockId successor : function_.blocks[block].successors()) {
                follows_frame[successor] = follows_frame[successor] || has_frame[block];
            }
        }
        std::vector<std::pair<BlockId, bool>> prologues; // a block, and whether the place is its end
        for (const BlockId block : function_.order) {
            const std::span<const BlockId> successors = function_.blocks[block].successors();
            if (has_frame[block] && !follows_frame[block]) {
                prologues.emplace_back(block, false);
            } else if (!has_frame[block] && successors.size() == 1 && follows_frame[successors.front()]) {
                prologues.emplace_back(block, true);
            }
            if (prologues.size() > most_prologues) {
                wrap_whole_function();
                return;
            }
        }
        for (const BlockId block : function_.order) {
            if (has_frame[block]) {
                add_epilogue(block);
            } else {
                rebase_arguments(block);
            }
        }
        for (const auto& [block, at_end] : prologues) {
            add_prologue(block, at_end);
        }
    }

private:
    void add_prologue(BlockId block, bool at_end) {
        std::vector<Instruction>& code = function_.blocks[block].code;
        code.reserve(code.size() + prologue_.size()); // `insert` alone would double the block's memory
        code.insert(at_end ? code.end() - 1 : code.begin(), prologue_.begin(), prologue_.end());
    }

    void add_epilogue(BlockId block) {
        if (function_.returns && function_.blocks[block].successor_count() == 0) {
            std::vector<Instruction>& code = function_.blocks[block].code;
            for (Instruction& instruction : epilogue_) {
                instruction.origin = code.back().origin;
            }
            code.reserve(code.size() + epilogue_.size());
            code.insert(code.end() - 1, epilogue_.begin(), epilogue_.end());
        }
    }

    /// Until the frame is made, the stack pointer is still the caller's.
    void rebase_arguments(BlockId block) {
        for (Instruction& instruction : function_.blocks[block].code) {
            if (instruction.slot) {
                Slot argument = function_.slots[instruction.slot];
                argument.role = Slot::Role::Outgoing;
                instruction.slot = function_.slots.add(argument);
            }
        }
    }

    Function& function_;
    std::vector<Instruction> prologue_;
    std::vector<Instruction> epilogue_;
};

} // namespace

IdVector<BlockId, bool> find_framed_blocks(const Function& function, RegisterSet saved) {
    const std::vector<BlockId> users = filtered(function.order, [&](BlockId block) {
        return std::ranges::any_of(function.blocks[block].code,
                                   [&](const Instruction& each) { return needs_frame(function, each, saved); });
    });
    const auto successors = [&](BlockId block) { return function.blocks[block].successors(); };
    IdVector<BlockId, bool> has_frame(function.blocks.size());
    for (const BlockId block : graph::search_depth_first(has_frame.size(), users, successors).preorder) {
        has_frame[block] = true;
    }
    return has_frame;
}

RegisterSet insert_frame_code(Function& function, const Description& machine, bool shrink_wrap) {
    RegisterSet written = 0;
    RegisterSet written_after_leaving = 0;
    for (const BlockId block : function.order) {
        for (const Instruction& instruction : function.blocks[block].code) {
            (instruction.kind == Kind::TailCall ? written_after_leaving : written) |=
                set_of(instruction.result) | function.fixed_of(instruction).clobbers;
        }
    }
    const RegisterSet saved = function.returns ? written & machine.callee_saved : 0;
    FrameBuilder builder(function, machine, saved);
    if (shrink_wrap) {
        builder.wrap(find_framed_blocks(function, saved));
    } else {
        builder.wrap_whole_function();
    }
    return ((written | written_after_leaving) & ~machine.callee_saved) | machine.call_clobbers;
}

FrameLayout::FrameLayout(const Function& function, const Description& machine)
    : function_(function), machine_(machine), offsets_(function.slots.size(), no_place), used_(function.outgoing_size) {
    // Backward, so that the saved registers and the spills come first.
    for (std::size_t index = function.slots.size(); index-- > 0;) {
        const Slot& slot = function.slots[SlotId(index)];
        if (slot.role == Slot::Role::Outgoing) {
            offsets_[SlotId(index)] = slot.offset;
        } else if (slot.role != Slot::Role::Incoming && slot.size <= small_object * machine.word_size) {
            offset_of(SlotId(index));
        }
    }
}

std::int64_t FrameLayout::offset_of(SlotId slot) {
    if (offsets_[slot] == no_place) {
        const std::int64_t size = function_.slots[slot].size;
        offsets_[slot] = round_up(used_, size >= machine_.word_size ? machine_.word_size : machine_.int_size);
        used_ = offsets_[slot] + size;
    }
    return offsets_[slot];
}

bool FrameLayout::has_offset(SlotId slot) const {
    return offsets_[slot] != no_place;
}

std::int64_t FrameLayout::size() const {
    return round_up(used_, machine_.stack_alignment);
}

} // namespace quadc::codegen
