// Dominators, against their definition, on random flow graphs.
#include "catch.h"
#include "graph/dominators.h"
#include "random_graphs.h"

namespace quadc::graph::testing {
namespace {

TEST_CASE("a block dominates exactly those that cannot be reached without it") {
    for (unsigned seed = 0; seed < 1000; ++seed) {
        CAPTURE(seed);
        const FlowGraph graph = random_graph(seed);
        const Dominators dominators(graph);
        for (const BlockId above : graph.blocks()) {
            const IdVector<BlockId, bool> reached = reachable(graph, entry_block, above);
            for (const BlockId below : graph.blocks()) {
                REQUIRE(dominators.dominates(above, below) == (graph.is_reachable(below) && !reached[below]));
            }
        }
    }
}

TEST_CASE("the strict dominators of a block are the dominators of its immediate dominator") {
    for (unsigned seed = 0; seed < 500; ++seed) {
        CAPTURE(seed);
        const FlowGraph graph = random_graph(seed);
        const Dominators dominators(graph);
        for (const BlockId block : std::span(dominators.preorder()).subspan(1)) {
            const BlockId parent = dominators.immediate(block);
            REQUIRE(dominators.depth(block) == dominators.depth(parent) + 1);
            for (const BlockId other : graph.blocks()) {
                REQUIRE(dominators.dominates(other, parent) == (other != block && dominators.dominates(other, block)));
            }
        }
    }
}

} // namespace
} // namespace quadc::graph::testing
