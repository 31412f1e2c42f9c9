// Predecessors and reverse postorder, against their definitions, on random flow graphs.
#include "catch.h"
#include "random_graphs.h"

namespace quadc::graph::testing {
namespace {

TEST_CASE("the predecessors of a block are the sources of its edges, each once and in order") {
    for (unsigned seed = 0; seed < 500; ++seed) {
        CAPTURE(seed);
        const FlowGraph graph = random_graph(seed);
        for (const BlockId block : graph.blocks()) {
            std::vector<BlockId> expected;
            for (const BlockId source : graph.blocks()) {
                if (has_edge(graph, source, block)) {
                    expected.push_back(source);
                }
            }
            REQUIRE(std::ranges::equal(graph.predecessors(block), expected));
        }
    }
}

void search_recursively(const FlowGraph& graph, BlockId block, IdVector<BlockId, bool>& is_visited,
                        std::vector<BlockId>& order) {
    is_visited[block] = true;
    const std::span<const BlockId> successors = graph.successors(block);
    for (auto next = successors.rbegin(); next != successors.rend(); ++next) {
        if (!is_visited[*next]) {
            search_recursively(graph, *next, is_visited, order);
        }
    }
    order.insert(order.begin(), block);
}

TEST_CASE("reverse postorder is that of the recursive search") {
    for (unsigned seed = 0; seed < 500; ++seed) {
        CAPTURE(seed);
        const FlowGraph graph = random_graph(seed);
        IdVector<BlockId, bool> is_visited(graph.size());
        std::vector<BlockId> expected;
        search_recursively(graph, entry_block, is_visited, expected);
        REQUIRE(graph.reverse_postorder() == expected);
        for (const BlockId block : graph.blocks()) {
            REQUIRE(graph.is_reachable(block) == is_visited[block]);
        }
    }
}

} // namespace
} // namespace quadc::graph::testing
