// Inlining, the removal of unused functions, and tail-recursion elimination.
#include "compiler/opt/effect_helpers.h"

namespace quadc::opt::testing {
namespace {

/// Whether `f(n - 1)`, with that code before and after it, becomes a loop. The code after it must assign r.
bool becomes_loop(const std::string& before, const std::string& after) {
    const std::string function = "global i32 @g[9] function i32 @f(i32 n, i32 d) { (j<=, n, 0, L1) " + before +
                                 " (-, n, 1, k) (call, @f, [k, d], v) " + after +
                                 " (ret, r, _, _) L1: (ret, 1, _, _) }";
    const std::string body = "(call, $getint, [], d) (call, @f, [4, d], x) (ret, x, _, _)";
    return run_passes("simplify,tail-recursion", main_function(body, timer_routines + function), {"2", "0"})
        .has_changed;
}

} // namespace

TEST_CASE("inline copies a small function, but not a recursive one") {
    const std::string body = "(call, $getint, [], x) (call, @f, [x], y) (ret, y, _, _)";
    const std::string plain = "function i32 @f(i32 n) { (j>, n, 0, L1) (ret, 0, _, _) L1: (ret, n, _, _) }";
    const std::string recursive =
        "function i32 @f(i32 n) { (j>, n, 0, L1) (ret, 0, _, _) L1: (call, @f, [0], v) (ret, v, _, _) }";
    CHECK(run_passes("inline", main_function(body, plain), {"3", "-3"}).count(Op::Call, "main") == 1);
    CHECK_FALSE(run_passes("inline", main_function(body, recursive), {"3"}).has_changed);
}

TEST_CASE("unused removes only what no exported function reaches") {
    const Optimised result = run_passes("unused", main_function("(ret, 0, _, _)", R"(
        global i32 @spare[1] global i32 @needed[1]
        function void @idle() { ([]=, @spare, 0, 1) (call, @idle, [], _) (ret, _, _, _) }
        export function void @entry() { ([]=, @needed, 0, 1) (ret, _, _, _) })"));
    CHECK(result.module.functions.size() == 2);
    REQUIRE(result.module.globals.size() == 1);
    CHECK(result.module.globals[GlobalId(0)].name == "needed");
}

TEST_CASE("tail-recursion accumulates sums and products") {
    CHECK(becomes_loop("", "(=, v, _, r)"));
    CHECK(becomes_loop("(call, $putint, [n], _)", "(*, v, n, r)"));
    CHECK(becomes_loop("", "(/, n, d, q) (+, v, q, r)"));
    CHECK(becomes_loop("", "(=[], @g, n, q) (+, v, q, r)"));
    CHECK_FALSE(becomes_loop("", "(-, n, v, r)"));
    CHECK_FALSE(becomes_loop("([]=, @g, 0, n)", "(=[], @g, 0, q) (+, v, q, r)"));
}

TEST_CASE("tail-recursion moves no trap ahead of an effect, and no work across a timer") {
    CHECK_FALSE(becomes_loop("(call, $putint, [n], _)", "(/, n, d, q) (+, v, q, r)"));
    CHECK_FALSE(becomes_loop("(call, $putint, [n], _)", "(=[], @g, d, q) (+, v, q, r)"));
    CHECK_FALSE(becomes_loop("L2: (j==, d, 5, L2)", "(/, n, d, q) (+, v, q, r)"));
    CHECK_FALSE(becomes_loop("(call, $_sysy_starttime, [1], _)", "(*, v, n, r)"));
}

} // namespace quadc::opt::testing
