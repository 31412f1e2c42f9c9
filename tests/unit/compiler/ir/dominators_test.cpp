// Dominators, against their definition, on random flow graphs.
#include "catch.h"
#include "ir/dominators.h"

#include <random>

namespace quadc::ir {
namespace {

Function random_graph(std::mt19937& dice) {
    Function function;
    const std::size_t count = 2 + dice() % 12;
    for (std::size_t index = 0; index < count; ++index) {
        Block block;
        for (std::size_t way = 0, ways = std::min<std::size_t>(dice() % 6, 2); way < ways; ++way) {
            block.targets[way] = BlockId(1 + dice() % (count - 1));
        }
        function.blocks.add(block);
    }
    return function;
}

IdVector<BlockId, bool> reachable_without(const Function& function, BlockId removed) {
    IdVector<BlockId, bool> reached(function.blocks.size());
    std::vector<BlockId> pending{entry_block};
    while (!pending.empty()) {
        const BlockId block = pending.back();
        pending.pop_back();
        if (block != removed && !reached[block]) {
            reached[block] = true;
            const auto successors = function.blocks[block].successors();
            pending.insert(pending.end(), successors.begin(), successors.end());
        }
    }
    return reached;
}

TEST_CASE("a block dominates exactly those that cannot be reached without it") {
    std::mt19937 dice(1);
    for (int round = 0; round < 1000; ++round) {
        const Function function = random_graph(dice);
        const Dominators dominators(function);
        const IdVector<BlockId, bool> reachable = reachable_without(function, BlockId());
        for (const BlockId above : function.blocks.ids()) {
            const IdVector<BlockId, bool> still_reachable = reachable_without(function, above);
            for (const BlockId below : function.blocks.ids()) {
                REQUIRE(dominators.dominates(above, below) == (reachable[below] && !still_reachable[below]));
            }
        }
    }
}

} // namespace
} // namespace quadc::ir
