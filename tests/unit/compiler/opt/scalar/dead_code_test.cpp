// Dead-code elimination.
#include "compiler/opt/effect_helpers.h"

namespace quadc::opt::testing {

TEST_CASE("dead-code deletes values that only feed each other") {
    const Optimised result = run_passes("dead-code", main_function(R"(
            (call, $getint, [], n) (=, 1, _, unused)
        L1: (*, unused, 3, unused) (-, n, 1, n) (j>, n, 0, L1)
            (ret, n, _, _))"),
                                        {"3"});
    CHECK(result.count(Op::Mul) == 0);
    CHECK(result.count(Op::Sub) == 1);
}

TEST_CASE("dead-code keeps a call that may not return, through any number of callers") {
    const std::string outer = "function void @outer(i32 x) { (call, @wait, [x], _) (ret, _, _, _) }";
    const std::string body = "(call, $getint, [], x) (call, @outer, [x], _) (ret, 0, _, _)";
    CHECK_FALSE(run_passes("dead-code", main_function(body, wait_function + outer), {"1"}).has_changed);
}

} // namespace quadc::opt::testing
