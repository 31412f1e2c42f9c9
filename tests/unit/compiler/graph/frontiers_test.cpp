// Iterated dominance frontiers, compared with their definition on random flow graphs.
#include "catch.h"
#include "compiler/graph/random_graphs.h"
#include "graph/frontiers.h"

#include <set>

namespace quadc::graph::testing {
namespace {

std::set<BlockId> frontier_by_definition(const FlowGraph& graph, const Dominators& dominators,
                                         std::vector<BlockId> pending) {
    std::set<BlockId> frontier;
    while (!pending.empty()) {
        const BlockId block = pending.back();
        pending.pop_back();
        for (const BlockId source : dominators.subtree(block)) {
            for (const BlockId target : graph.successors(source)) {
                if ((target == block || !dominators.dominates(block, target)) && frontier.insert(target).second) {
                    pending.push_back(target);
                }
            }
        }
    }
    return frontier;
}

TEST_CASE("iterated dominance frontiers agree with the definition, also after a search that ran out of budget") {
    const auto any_block = [](BlockId) { return true; };
    for (unsigned seed = 0; seed < 1000; ++seed) {
        const FlowGraph graph = random_graph(seed);
        const Dominators dominators(graph);
        DominanceFrontiers frontiers(graph, dominators);
        for (const BlockId block : dominators.preorder()) {
            const std::vector<BlockId> blocks{block, dominators.preorder()[seed % dominators.preorder().size()]};
            std::int64_t budget = 1;
            frontiers.iterated(blocks, any_block, budget);
            budget = 100;
            const std::vector<BlockId> found = frontiers.iterated(blocks, any_block, budget);
            REQUIRE(std::set(found.begin(), found.end()) == frontier_by_definition(graph, dominators, blocks));
        }
    }
}

} // namespace
} // namespace quadc::graph::testing
