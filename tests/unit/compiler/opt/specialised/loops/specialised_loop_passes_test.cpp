// Each of the specialised loop passes acts where it should, and not where it must not.
#include "compiler/opt/loops/loop_test.h"

#include <fmt/format.h>

namespace quadc::opt::testing {
namespace {

TEST_CASE("final-values removes the back edge of a loop with closed forms") {
    CHECK(run_on_loop("final-values", "(+, s, i, s)").count(Op::Branch) == 1);
    CHECK_FALSE(run_on_loop("final-values", "(^, s, i, s)").has_changed);
    CHECK_FALSE(run_on_loop("final-values", "(+, s, i, s) ([]=, @a, i, s)").has_changed);
}

TEST_CASE("final-values keeps a copy of the loop for the bound that makes it endless, and copies it only once") {
    const std::string loop = counting_loop("(+, s, i, s)", "<=");
    CHECK(run_passes("simplify,final-values", loop, {"9 0"}).count(Op::Branch) == 3);
    CHECK(run_passes("simplify,final-values,simplify,final-values", loop, {"9 0"}).count(Op::Branch) == 3);
}

TEST_CASE("final-values does not skip an inner loop that may not end") {
    const std::string body = "(j, _, _, Inner)\nInner: (j==, i, m, Inner) (j, _, _, Next)\nNext: (+, s, i, s)";
    CHECK_FALSE(run_passes("simplify,final-values", counting_loop(body), {"3 9"}).has_changed);
}

TEST_CASE("final-values is right for every count of every shift") {
    std::vector<std::string> inputs;
    for (int count = 0; count <= 34; ++count) {
        for (const int value : {INT32_MIN, -1'000'001, -1, INT32_MAX}) {
            inputs.push_back(fmt::format("{} {}", count, value));
        }
    }
    for (const char* update : {"/, m, 2", "/, m, 1073741824", "*, m, 8", "<<, m, 31", ">>, m, 5", ">>>, m, 16"}) {
        const std::string loop = counting_loop(fmt::format("({}, m) (=, m, _, s)", update));
        CHECK(run_passes("simplify,dead-code,final-values", loop, inputs).has_changed);
    }
}

TEST_CASE("version-signs copies a loop only for a dividend of unknown sign") {
    CHECK(run_on_loop("version-signs", "(/, m, 10, m) (+, s, m, s)").count(Op::Div) == 2);
    CHECK_FALSE(run_on_loop("version-signs", "(/, m, -10, m) (+, s, m, s)").has_changed);
}

TEST_CASE("split-range splits a loop only if its induction variable is monotonic") {
    const std::string body = "(j<, i, m, Then) (j, _, _, Join)\nThen: (+, s, i, s) (j, _, _, Join)\nJoin: (*, s, 3, s)";
    CHECK(run_on_loop("split-range", body).count(Op::Mul) == 2);
    CHECK_FALSE(run_passes("simplify,split-range", counting_loop(body, "<="), {"5 2"}).has_changed);
    CHECK_FALSE(run_on_loop("split-range", body + timer_call).has_changed);
}

TEST_CASE("jam shares an inner loop only if no store changes its order") {
    const auto nest = [](const std::string& loaded) {
        return "(=, 0, _, j) (j, _, _, Inner)\n"
               "Inner: (+, j, 1, k) (=[], @a, " +
               loaded +
               ", v) (+, v, i, v) ([]=, @a, j, v) (=, k, _, j)\n"
               "(j<, j, n, Inner) (j, _, _, Next)\nNext:";
    };
    CHECK(run_on_loop("jam", nest("j")).count(Op::Store) == 4 + 1);
    CHECK_FALSE(run_on_loop("jam", nest("k")).has_changed);
}

TEST_CASE("carry-loads reuses an element unless a store may change it") {
    const std::string stencil = "(=[], @a, i, v) (+, i, 1, k) (=[], @a, k, w) (*, v, w, x) (+, s, x, s)";
    CHECK(run_on_loop("carry-loads", stencil).has_changed);
    CHECK_FALSE(run_on_loop("carry-loads", stencil + "([]=, @a, m, s)").has_changed);
}

TEST_CASE("carry-loads does not load along a step that wraps") {
    // Three steps of this size move the index by 2.
    const std::string body = "(*, i, 1431655766, x) (=[], @a, x, v) (+, x, 2, y) (=[], @a, y, w) (+, v, w, s)";
    CHECK_FALSE(run_passes("simplify,carry-loads", counting_loop(body), {"1 0"}).has_changed);
}

TEST_CASE("follow-indices gives a pointer only to an index whose steps are constants") {
    const auto body = [](const std::string& step) {
        return "(=[], @a, s, v) (j<, v, m, Then) (j, _, _, Join)\nThen: (+, s, " + step + ", s) (j, _, _, Join)\nJoin:";
    };
    CHECK(run_on_loop("follow-indices", body("1")).count(Op::Address) == 1);
    CHECK_FALSE(run_on_loop("follow-indices", body("v")).has_changed);
    CHECK_FALSE(run_on_loop("follow-indices", body("1") + timer_call).has_changed);
}

TEST_CASE("reciprocals multiplies only for an invariant divisor") {
    const ir::Costs slow_division{.divide = 200};
    CHECK(run_on_loop("reciprocals", "(/, i, m, q) (+, s, q, s)", slow_division).count(Op::MulHigh) == 1);
    CHECK_FALSE(run_on_loop("reciprocals", "(+, i, 1, d) (/, m, d, q) (+, s, q, s)", slow_division).has_changed);
    CHECK_FALSE(run_on_loop("reciprocals", "(/, i, m, q) (+, s, q, s)" + timer_call, slow_division).has_changed);
}

TEST_CASE("modular-sums acts where the target's costs make it pay") {
    const std::string sum = "(+, s, m, s) (%, s, 10007, s)";
    CHECK(run_on_loop("modular-sums", sum).count(Op::Branch) == 2 + 3);
    CHECK_FALSE(run_on_loop("modular-sums", sum, {.branch = 2}).has_changed);
    CHECK(run_on_loop("modular-sums", "(+, s, m, s) (%, s, 1000000007, s)", {.branch = 2}).has_changed);
    CHECK_FALSE(run_on_loop("modular-sums", "(+, s, 1, s) (%, s, 10007, s)", {.divide = 2}).has_changed);
    CHECK_FALSE(run_on_loop("modular-sums", "(*, s, m, s) (+, s, 1, s) (%, s, 10007, s)").has_changed);
}

} // namespace
} // namespace quadc::opt::testing
