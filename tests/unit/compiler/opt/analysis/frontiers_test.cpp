// Iterated dominance frontiers, compared with their definition on random flow graphs.
#include "catch.h"
#include "ir/dominators.h"
#include "opt/analysis/frontiers.h"

#include <random>
#include <set>

namespace quadc::opt::testing {
namespace {

/// Each block goes to the next one, and perhaps to any other but the entry.
Function random_jumps(std::mt19937& random, std::size_t count) {
    Function function;
    for (std::size_t next = 1; next < count; ++next) {
        const BlockId other = random() % 2 == 0 ? BlockId(1 + random() % (count - 1)) : BlockId();
        function.blocks.add({{Quad{other ? Op::Branch : Op::Jump}}, {BlockId(next), other}});
    }
    function.blocks.add({{Quad{Op::Return}}});
    return function;
}

std::set<BlockId> frontier_by_definition(const Function& function, const ir::Dominators& dominators,
                                         std::vector<BlockId> pending) {
    std::set<BlockId> frontier;
    while (!pending.empty()) {
        const BlockId block = pending.back();
        pending.pop_back();
        for (const BlockId source : dominators.subtree(block)) {
            for (const BlockId target : function.blocks[source].successors()) {
                if ((target == block || !dominators.dominates(block, target)) && frontier.insert(target).second) {
                    pending.push_back(target);
                }
            }
        }
    }
    return frontier;
}

TEST_CASE("iterated dominance frontiers agree with the definition, also after a search that ran out of budget") {
    std::mt19937 random(1);
    const auto any_block = [](BlockId) { return true; };
    for (int trial = 0; trial < 300; ++trial) {
        const Function function = random_jumps(random, 2 + trial % 30);
        const ir::Dominators dominators(function);
        DominanceFrontiers frontiers(function, dominators);
        for (const BlockId block : function.blocks.ids()) {
            const std::vector<BlockId> blocks{block, BlockId(random() % function.blocks.size())};
            std::int64_t budget = 1;
            frontiers.iterated(blocks, any_block, budget);
            budget = 100;
            const std::vector<BlockId> found = frontiers.iterated(blocks, any_block, budget);
            REQUIRE(std::set(found.begin(), found.end()) == frontier_by_definition(function, dominators, blocks));
        }
    }
}

} // namespace
} // namespace quadc::opt::testing
