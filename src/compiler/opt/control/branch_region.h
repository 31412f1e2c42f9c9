// The regions that if-conversion may turn into straight-line code: the blocks from a branch to the first block where
// all its paths meet again, provided that it does no harm to run all of them.
#pragma once

#include "opt/context.h"

#include <optional>

namespace quadc::opt {

/// A store in a region, which stands for those to the same element on the other paths.
struct RegionStore {
    Quad store;
    Operand old_value{}; ///< of the element, if some path does not store
};

/// Control enters only through the first block, the head, and no edge goes backward or leaves a loop. The other blocks
/// have no phis. They hold only pure quadruples that cannot trap, loads that cannot trap or that both sides of the
/// head's branch make first, and stores.
///
/// The stores of a path are all in one block, and come after the path's loads. Every path that stores goes to the same
/// elements in the same order. If some path does not store, the elements belong to variable arrays, and were loaded
/// just before the branch, so that their old values can be stored again.
struct BranchRegion {
    std::vector<BlockId> blocks; ///< in rising order, without the join
    BlockId join{};
    std::vector<RegionStore> stores{};

    bool stores_conditionally() const { return !stores.empty() && !stores.front().old_value.is_none(); }
    BlockId head() const { return blocks.front(); }
    std::span<const BlockId> sides() const { return std::span(blocks).subspan(1); }
    std::size_t index_of(BlockId block) const { return std::ranges::find(blocks, block) - blocks.begin(); }
    bool contains(BlockId block) const { return index_of(block) < blocks.size(); }

    /// Whether the value is computed in one of the sides.
    bool computes(const Definitions& definitions, Operand value) const {
        const BlockId block = definitions.block(value);
        return block != head() && contains(block);
    }
};

/// The region that starts with the block's branch, if there is a small one.
std::optional<BranchRegion> find_branch_region(Context& context, BlockId head);

std::vector<Quad> stores_in(const Block& block);

} // namespace quadc::opt
