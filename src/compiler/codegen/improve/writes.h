// Where each virtual register is defined, for the passes that move instructions.
//
// Machine code is not in SSA form, so such a pass must know that a source keeps its value from one place to another
// that the first dominates. The instructions are numbered in a reverse postorder that keeps each loop together. If the
// flow graph is structured, all that can run between the two places then has a number between theirs, or lies in a loop
// around the second alone. If it is not, only registers with a single definition are trusted.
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
    bool has_single_definition(Register reg) const { return is_virtual(reg) && values_[reg].has_single_definition; }

    /// Whether the register's first read dominates all the others, and is at `site`.
    bool is_first_read_at(Register reg, Site site) const {
        return values_[reg].first_read.number == site.number && values_[reg].reads_follow_first;
    }

    /// The first write.
    Site definition_of(Register reg) const { return values_[reg].definition; }
    void move_definition(Register reg, Site site) { values_[reg].definition = site; }

    /// Strictly.
    bool dominates(Site above, Site below) const;

    /// Whether the instruction may move between the place just after `above` and `below`, which `above` dominates: it
    /// gives the same result at both, and does not cross a timer call. A Constant may, as it is no work of the program.
    bool can_move(const Instruction& instruction, Site above, Site below) const;

    bool has_call_between(Site above, Site below) const;

private:
    struct Value {
        Site definition{};
        Site first_read{};
        std::vector<std::uint32_t> redefinitions{}; ///< the numbers of the later writes
        bool has_single_definition = true;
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
