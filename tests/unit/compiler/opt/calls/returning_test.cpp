// Which functions are proved to return. Dead-code elimination shows the answer, by deleting an unused call.
#include "compiler/opt/effect_helpers.h"

namespace quadc::opt::testing {
namespace {

bool is_proved_to_return(const std::string& body) {
    const std::string function = "function void @f(i32 n, i32 m) {" + body + " L9: (ret, _, _, _) }";
    const std::string caller = "(call, $getint, [], x) (call, @f, [x, x], _) (ret, 0, _, _)";
    return run_passes("simplify,dead-code", main_function(caller, function), {}).count(Op::Call, "main") == 1;
}

} // namespace

TEST_CASE("a function returns if its loops are finite") {
    CHECK(is_proved_to_return("(=, 0, _, i) L1: (j>=, i, n, L9) (+, i, 1, i) (j, _, _, L1)"));
    CHECK(is_proved_to_return("L1: (j==, n, 0, L9) (/, n, 10, n) (j, _, _, L1)"));
    CHECK_FALSE(is_proved_to_return("(=, 0, _, i) L1: (j>, i, n, L9) (+, i, 1, i) (j, _, _, L1)"));
    CHECK_FALSE(is_proved_to_return("L1: (j==, n, 0, L9) (-, n, 2, n) (j, _, _, L1)"));
    CHECK_FALSE(is_proved_to_return("(j<, n, 0, L2) L1: (j==, n, 7, L9) L2: (j!=, m, 7, L1)")); // irreducible
}

TEST_CASE("a well-founded recursion returns") {
    CHECK(is_proved_to_return("(j<, n, 2, L9) (-, n, 1, a) (call, @f, [a, m], _) (-, n, 2, b) (call, @f, [b, m], _)"));
    CHECK(is_proved_to_return("(j>=, n, m, L9) (+, n, 1, a) (call, @f, [a, m], _)"));
    CHECK(is_proved_to_return("(j==, n, m, L9) (+, n, 1, a) (call, @f, [a, m], _)"));
    CHECK(is_proved_to_return("(j==, n, 0, L9) (/, n, 2, a) (call, @f, [a, m], _)"));
    CHECK(is_proved_to_return("(j==, m, 0, L9) (%, n, m, a) (call, @f, [m, a], _)"));
    CHECK(is_proved_to_return(R"(
        (j==, n, 0, L9) (-, n, 1, a) (call, @f, [a, 9], _)
        (j==, m, 0, L9) (-, m, 1, b) (call, @f, [n, b], _))"));
}

TEST_CASE("a recursion that may wrap, miss its limit or stand still is not taken to return") {
    CHECK_FALSE(is_proved_to_return("(-, n, 1, a) (call, @f, [a, m], _)"));
    CHECK_FALSE(is_proved_to_return("(j==, n, 0, L9) (-, n, 2, a) (call, @f, [a, m], _)"));
    CHECK_FALSE(is_proved_to_return("(j>, n, m, L9) (+, n, 1, a) (call, @f, [a, m], _)"));
    CHECK_FALSE(is_proved_to_return("(j==, n, m, L9) (+, n, 1, a) (+, m, 1, b) (call, @f, [a, b], _)"));
    CHECK_FALSE(is_proved_to_return("(j<, n, 0, L9) (/, n, 2, a) (call, @f, [a, m], _)"));
    CHECK_FALSE(is_proved_to_return("(j==, n, 0, L9) (>>, n, 1, a) (call, @f, [a, m], _)"));
    CHECK_FALSE(is_proved_to_return(R"(
        (j<, n, 1, L9) (j<, m, 1, L9) (-, n, 1, a) (call, @f, [a, 9], _) (-, m, 1, b) (call, @f, [9, b], _))"));
}

} // namespace quadc::opt::testing
