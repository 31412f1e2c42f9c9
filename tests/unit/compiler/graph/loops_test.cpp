// Natural loops and reducibility, against their definitions, on random flow graphs.
#include "catch.h"
#include "graph/loops.h"
#include "random_graphs.h"

namespace quadc::graph::testing {
namespace {

bool is_back_edge(const FlowGraph& graph, const Dominators& dominators, BlockId from, BlockId to) {
    return has_edge(graph, from, to) && dominators.dominates(to, from);
}

bool is_in_natural_loop(const FlowGraph& graph, const Dominators& dominators, BlockId header, BlockId block) {
    const IdVector<BlockId, bool> reached = reachable(graph, block, header);
    return std::ranges::any_of(graph.reverse_postorder(), [&](BlockId source) {
        return is_back_edge(graph, dominators, source, header) && (block == header || reached[source]);
    });
}

/// A graph is reducible if no cycle is left when its back edges are removed.
bool is_reducible(const FlowGraph& graph, const Dominators& dominators) {
    std::vector<BlockId> left = graph.reverse_postorder();
    const auto has_no_entry = [&](BlockId block) {
        return std::ranges::none_of(left, [&](BlockId source) {
            return has_edge(graph, source, block) && !is_back_edge(graph, dominators, source, block);
        });
    };
    for (auto next = left.begin(); next != left.end(); next = std::ranges::find_if(left, has_no_entry)) {
        left.erase(next);
    }
    return left.empty();
}

TEST_CASE("each block is in the natural loops that the definition gives it") {
    int deepest = 0;
    for (unsigned seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        const FlowGraph graph = random_graph(seed);
        const Dominators dominators(graph);
        const LoopNest nest(graph, dominators);
        REQUIRE(std::ranges::is_permutation(nest.order(), graph.reverse_postorder()));
        for (const BlockId block : nest.order()) {
            int depth = 0;
            for (const BlockId header : nest.order()) {
                const bool is_inside = is_in_natural_loop(graph, dominators, header, block);
                REQUIRE((nest.is_header(header) && nest.contains(nest.loop_of(header), block)) == is_inside);
                depth += is_inside ? 1 : 0;
            }
            REQUIRE(nest.contains(nest.loop_of(block), block));
            REQUIRE(nest.loops()[nest.loop_of(block)].depth == depth);
            deepest = std::max(deepest, depth);
        }
    }
    CHECK(deepest >= 3);
}

TEST_CASE("a nest is structured exactly if its graph is reducible") {
    int irreducible = 0;
    for (unsigned seed = 0; seed < 1000; ++seed) {
        CAPTURE(seed);
        const FlowGraph graph = random_graph(seed);
        const Dominators dominators(graph);
        const LoopNest nest(graph, dominators);
        REQUIRE(nest.is_structured() == is_reducible(graph, dominators));
        irreducible += nest.is_structured() ? 0 : 1;
        for (const BlockId block : std::span(nest.order()).subspan(1)) {
            REQUIRE(nest.position(dominators.immediate(block)) < nest.position(block));
        }
    }
    CHECK(irreducible > 100);
    CHECK(irreducible < 900);
}

TEST_CASE("a loop that is too deep counts as part of its parent") {
    const FlowGraph graph = graph_of({{1}, {2}, {2, 3}, {1, 4}, {}});
    const LoopNest nest(graph, Dominators(graph), 1);
    CHECK(nest.loops().size() == 2);
    CHECK(nest.loop_of(BlockId(2)) == nest.loop_of(BlockId(1)));
    CHECK_FALSE(nest.is_structured());
}

} // namespace
} // namespace quadc::graph::testing
