// Where each virtual register is written, for passes that move instructions about.
//
// The code is no longer in SSA form, so such a pass must know that a source keeps its value from one place to another
// that the first dominates. The instructions are numbered along a reverse postorder with each loop in one piece. All
// that can run between the two places then lies between them, or in a loop around the second alone.
#pragma once

#include "codegen/flow.h"

namespace quadc::codegen {

/// The place of an instruction.
struct Site {
    BlockId block{};
    std::uint32_t number = 0;
};

class Writes {
public:
    Writes(const Function& function, const Flow& flow);

    Site first_of(BlockId block) const { return {block, extents_[block].first}; }
    Site last_of(BlockId block) const { return {block, extents_[block].second}; }

    /// Whether the register has one write, which dominates every read.
    bool is_steady(Register reg) const { return is_virtual(reg) && values_[reg].is_steady; }

    /// Whether the register's first read dominates all the others, and is at `site`.
    bool is_first_read_at(Register reg, Site site) const {
        return values_[reg].first_read.number == site.number && values_[reg].reads_follow_first;
    }

    /// The first write.
    Site birth_of(Register reg) const { return values_[reg].birth; }
    void move_birth(Register reg, Site site) { values_[reg].birth = site; }

    /// Strictly.
    bool dominates(Site above, Site below) const;

    /// Whether the instruction may move between the place just after `above` and `below`, which `above` dominates: it
    /// gives the same result at both, and does not cross a timer call. A Constant may, as it is no work of the program.
    bool can_move(const Instruction& instruction, Site above, Site below) const;

    bool has_call_between(Site above, Site below) const;

private:
    struct Value {
        Site birth{};
        Site first_read{};
        std::vector<std::uint32_t> rewrites{}; ///< the numbers of the later writes
        bool is_steady = true;
        bool reads_follow_first = true;
    };

    bool holds_on_only_path(const Value& value, Site above, Site below) const;
    void note_read(Register reg, Site site);
    void note_write(Register reg, Site site);

    const Flow& flow_;
    IdVector<Register, Value> values_;
    IdVector<BlockId, std::pair<std::uint32_t, std::uint32_t>> extents_;
    std::vector<std::uint32_t> calls_;
    std::vector<std::uint32_t> timer_calls_;
};

} // namespace quadc::codegen
