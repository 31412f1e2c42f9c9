// Live ranges, against the iterative solution of the live-variable equations, on random flow graphs.
#include "catch.h"
#include "graph/liveness.h"
#include "random_graphs.h"

namespace quadc::graph::testing {
namespace {

/// For each point, whether the variable is live there or is being written. There is an occurrence for each pair.
std::vector<bool> solve_iteratively(const FlowGraph& graph, const Numbering& numbering,
                                    const std::vector<Occurrence>& code) {
    std::vector<bool> points(numbering.end());
    for (std::vector<bool> before; before != points;) {
        before = points;
        for (const BlockId block : graph.blocks()) {
            bool is_live = std::ranges::any_of(
                graph.successors(block), [&](BlockId next) -> bool { return points[numbering.extent(next).from]; });
            for (Point point = numbering.extent(block).to; point > numbering.extent(block).from; point -= 2) {
                const Occurrence occurrence = code[point / 2 - 1];
                points[point - 1] = is_live || occurrence.writes;
                is_live = occurrence.reads || (is_live && !occurrence.writes);
                points[point - 2] = is_live;
            }
        }
    }
    return points;
}

TEST_CASE("a live range has exactly the points that the data-flow equations give") {
    for (unsigned seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const FlowGraph graph = random_graph(seed);
        Numbering numbering(graph.size());
        for (const BlockId block : graph.blocks()) {
            numbering.add_block(block, 1 + random() % 3);
        }
        Liveness liveness(graph, numbering, 1000);
        for (int variable = 0; variable < 3; ++variable) {
            std::vector<Occurrence> code;
            for (Point point = 0; point < numbering.end(); point += 2) {
                code.push_back({point, random() % 8 == 0, random() % 8 == 0});
            }
            const std::vector<bool> expected = solve_iteratively(graph, numbering, code);
            std::erase_if(code, [](Occurrence each) { return !each.reads && !each.writes; });
            const Segments range = liveness.find_live_range(code).value_or(Segments());
            for (Point point = 0; point < numbering.end(); ++point) {
                REQUIRE(covers(range, point) == expected[point]);
            }
        }
    }
}

TEST_CASE("without a budget a long range is unknown, and a short one is still found") {
    std::vector<std::vector<std::size_t>> rows;
    Numbering numbering(100);
    for (std::size_t block = 0; block < 100; ++block) {
        rows.push_back({std::min<std::size_t>(block + 1, 99)});
        numbering.add_block(BlockId(block), 1);
    }
    const FlowGraph graph = graph_of(rows);
    Liveness liveness(graph, numbering, 0);
    CHECK_FALSE(liveness.find_live_range(std::vector<Occurrence>{{2, false, true}, {390, true, false}}));
    const Segments range =
        liveness.find_live_range(std::vector<Occurrence>{{2, false, true}, {10, true, false}}).value_or(Segments());
    REQUIRE(range.size() == 1);
    CHECK(range.front().from == 3);
    CHECK(range.front().to == 11);
}

} // namespace
} // namespace quadc::graph::testing
