// The loads and stores of a loop, each with its place as scalar evolution sees it.
#pragma once

#include "opt/loops/analysis/evolution.h"

namespace quadc::opt {

struct Access {
    BlockId block;
    std::size_t index; ///< in its block
    Quad quad;
    Place place;
    Place unfolded;
    Operand root;                   ///< see root_of
    std::optional<Polynomial> step; ///< of the index, if the base is invariant

    bool is_store() const { return quad.op == Op::Store; }
    std::int32_t offset() const { return unfolded.index.offset(); }

    /// 0 unless the step is a constant.
    std::int32_t constant_step() const { return step && step->is_constant() ? step->offset() : 0; }
};

/// In the order of the blocks, with those of inner loops. Nothing, if there are too many to compare in pairs.
std::optional<std::vector<Access>> find_accesses(Evolution& evolution);

} // namespace quadc::opt
