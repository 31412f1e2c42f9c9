// Block frequencies: their values in simple graphs, and their bounds in extreme ones.
#include "catch.h"
#include "graph/frequencies.h"
#include "random_graphs.h"

namespace quadc::graph::testing {
namespace {

using Rows = std::vector<std::vector<std::size_t>>;

std::vector<double> frequencies_of(const FlowGraph& graph) {
    const LoopNest nest(graph, Dominators(graph), max_weighted_depth);
    const IdVector<BlockId, double> result = estimate_frequencies(graph, nest, 16, [](BlockId) { return 0.25; });
    return {result.begin(), result.end()};
}

bool is_in_bounds(double frequency) {
    return frequency >= least_frequency && frequency < 1e30;
}

TEST_CASE("a branch divides its frequency, and a loop multiplies it") {
    CHECK(frequencies_of(graph_of({{1, 2}, {3}, {3}, {}})) == std::vector<double>{1, 0.25, 0.75, 1});
    CHECK(frequencies_of(graph_of({{1}, {2}, {2, 3}, {1, 4}, {}})) == std::vector<double>{1, 16, 256, 16, 1});
}

TEST_CASE("a row of loops is left as often as it is entered, even by edges that leave two loops") {
    Rows rows{{1}};
    for (std::size_t outer = 1; outer < 4000; outer += 4) {
        rows.insert(rows.end(), {{outer + 1}, {outer + 2, outer + 4}, {outer + 1, outer + 3}, {outer, outer + 4}});
    }
    rows.emplace_back();
    CHECK(frequencies_of(graph_of(rows)).back() == 1);
}

TEST_CASE("a long chain of branches does not underflow") {
    Rows rows;
    for (std::size_t block = 0; block < 2000; ++block) {
        rows.push_back({block + 1, 2000});
    }
    rows.emplace_back();
    CHECK(std::ranges::all_of(frequencies_of(graph_of(rows)), is_in_bounds));
}

TEST_CASE("a deep nest of loops does not overflow") {
    constexpr std::size_t depth = 2000;
    Rows rows;
    for (std::size_t block = 0; block <= 2 * depth; ++block) {
        rows.push_back(block <= depth ? std::vector{block + 1} : std::vector{2 * depth + 1 - block, block + 1});
    }
    rows.emplace_back();
    CHECK(std::ranges::all_of(frequencies_of(graph_of(rows)), is_in_bounds));
}

TEST_CASE("every reachable block of any graph has a frequency within the bounds") {
    for (unsigned seed = 0; seed < 500; ++seed) {
        CAPTURE(seed);
        const FlowGraph graph = random_graph(seed);
        const std::vector<double> frequencies = frequencies_of(graph);
        for (const BlockId block : graph.reverse_postorder()) {
            REQUIRE(is_in_bounds(frequencies[block.index()]));
        }
    }
}

} // namespace
} // namespace quadc::graph::testing
