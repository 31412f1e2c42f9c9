// The form of flow graph that `arrange` promises to the passes.
#include "opt/edit/arrange.h"

#include "../pass_test.h"
#include "random_flow.h"

namespace quadc::opt::testing {
namespace {

void check_loop_form(const Function& function, const Flow& flow, const Loop& loop) {
    REQUIRE(std::ranges::equal(flow.predecessors(loop.header), std::array{loop.preheader(), loop.latch}));
    REQUIRE(function.blocks[loop.preheader()].successor_count() == 1);
    REQUIRE(flow.is_directly_in(loop, loop.latch));
    REQUIRE(flow.depth(loop.preheader()) == loop.depth - 1);
    for (const BlockId block : loop.blocks()) {
        REQUIRE(flow.depth(block) >= loop.depth);
        REQUIRE(flow.depth(block) < loop.depth + loop.height);
        REQUIRE((block == loop.header || flow.predecessors(block).front() >= loop.header));
    }
    for (const Edge exit : exits_of(function, loop)) {
        REQUIRE(flow.predecessors(exit.to).size() == 1);
    }
}

TEST_CASE("arrange gives each loop a preheader, one latch and its own exits, and keeps the behaviour") {
    std::size_t loop_count = 0;
    for (unsigned seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Module module = read_quads(main_function(random_flow(seed)));
        const std::string expected = outcome(module, "5 9");
        Function& function = module.functions[module.find_defined("main")];
        const Flow flow = arrange(function);
        REQUIRE(outcome(module, "5 9") == expected);
        for (const Loop& loop : flow.loops()) {
            check_loop_form(function, flow, loop);
        }
        loop_count += flow.loops().size();
    }
    CHECK(loop_count > 100);
}

TEST_CASE("arrange finds no loop in a cycle with two entries") {
    Module module = read_quads(main_function(R"(
            (call, $getint, [], x) (j<, x, 0, L2)
        L1: (+, x, 2, x)
        L2: (+, x, 1, x) (j<, x, 9, L1)
            (ret, x, _, _))"));
    const Flow flow = arrange(module.functions[module.find_defined("main")]);
    CHECK_FALSE(flow.is_reducible());
    CHECK(flow.loops().empty());
}

TEST_CASE("arrange divides a wide join, and its phi with it") {
    std::string body = "L0: (call, $getint, [], x) (j, _, _, L1)\n";
    std::string inputs;
    for (int arm = 1; arm <= 300; ++arm) {
        body += fmt::format("L{0}: (j==, x, {0}, L999)\n", arm);
        inputs.insert(0, fmt::format("L{}: {}, ", arm, 3 * arm));
    }
    body += "L301: (+, x, 1, z) (j, _, _, L999)\nL999: (phi, [" + inputs +
            "L301: 0], _, y) (call, $putint, [y], _) (ret, 0, _, _)";
    Module module = read_quads("extern i32 $getint() extern void $putint(i32) function i32 @main() ssa {" + body + "}");
    Function& function = module.functions[module.find_defined("main")];
    const Flow flow = arrange(function);
    for (const BlockId block : function.blocks.ids()) {
        REQUIRE(flow.predecessors(block).size() <= max_predecessors);
    }
    for (const int arm : {0, 1, 16, 17, 256, 257, 300}) {
        CHECK(outcome(module, std::to_string(arm)) == std::to_string(3 * arm) + "|0");
    }
}

} // namespace
} // namespace quadc::opt::testing
