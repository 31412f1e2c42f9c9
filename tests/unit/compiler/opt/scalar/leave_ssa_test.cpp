// The pass `leave-ssa`. Most cases first run `simplify`, whose copy propagation makes live ranges overlap.
#include "../edit/random_flow.h"
#include "../pass_test.h"

namespace quadc::opt::testing {
namespace {

TEST_CASE("leave-ssa needs no copy where a phi and its inputs do not interfere") {
    const Optimised result = run_passes("leave-ssa", main_function(R"(
            (call, $getint, [], i)
        L1: (+, i, 1, i) (j<, i, 9, L1)
            (ret, i, _, _))"),
                                        {"0", "20"});
    CHECK(result.count(Op::Phi) == 0);
    CHECK(result.count(Op::Copy) == 0);
}

TEST_CASE("leave-ssa solves the swap problem") {
    const Optimised result = run_passes("simplify,leave-ssa", main_function(R"(
            (call, $getint, [], a) (call, $getint, [], b) (call, $getint, [], n)
        L1: (j<=, n, 0, L2)
            (=, a, _, t) (=, b, _, a) (=, t, _, b) (-, n, 1, n) (j, _, _, L1)
        L2: (call, $putint, [a], _) (ret, b, _, _))"),
                                        {"1 2 0", "1 2 1", "1 2 4"});
    CHECK(result.count(Op::Copy) == 3);
}

TEST_CASE("leave-ssa does not merge a phi that is read after its next value is made (the lost-copy problem)") {
    const Optimised result = run_passes("simplify,leave-ssa", main_function(R"(
            (call, $getint, [], i)
        L1: (=, i, _, old) (+, i, 1, i) (j<, i, 9, L1)
            (ret, old, _, _))"),
                                        {"0", "20"});
    CHECK(result.count(Op::Copy) == 1);
}

TEST_CASE("leave-ssa keeps the type of a value that it saves to break a cycle") {
    const Optimised result = run_passes("simplify,leave-ssa", main_function(R"(
            (call, $getint, [], n) (=.f32, 1.5, _, x) (=.f32, 7.5, _, y) (=, 1, _, a) (=, 2, _, b)
        L1: (j<=, n, 0, L2)
            (=.f32, x, _, z) (=.f32, y, _, x) (=.f32, z, _, y)
            (=, a, _, t) (=, b, _, a) (=, t, _, b) (-, n, 1, n) (j, _, _, L1)
        L2: (ftoi, x, _, r) (call, $putint, [r], _) (ret, a, _, _))"),
                                        {"0", "1", "2"});
    CHECK(result.count(Op::Copy) == 4 + 6);
}

TEST_CASE("leave-ssa keeps the behaviour of random flow graphs") {
    for (unsigned seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        REQUIRE(run_passes("simplify,leave-ssa", main_function(random_flow(seed)), {"5 9", "40 -2"}).count(Op::Phi) ==
                0);
    }
}

} // namespace
} // namespace quadc::opt::testing
