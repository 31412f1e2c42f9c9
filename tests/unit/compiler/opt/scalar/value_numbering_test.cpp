// Common subexpression elimination.
#include "compiler/opt/effect_helpers.h"

namespace quadc::opt::testing {

TEST_CASE("gvn reuses a dominating value, but not one from another branch") {
    const Optimised result = run_passes("gvn", main_function(R"(
            (call, $getint, [], x) (*, x, 5, a) (j>, x, 0, L1)
            (-, a, x, b) (ret, b, _, _)
        L1: (*, 5, x, c) (-, c, x, d) (ret, d, _, _))"),
                                        {"3", "-3"});
    CHECK(result.count(Op::Mul) == 1);
    CHECK(result.count(Op::Sub) == 2);
}

TEST_CASE("gvn reuses the value of a call that may not return") {
    const std::string body = "(call, $getint, [], x) (call, @wait, [x], a) (call, @wait, [x], b) (ret, b, _, _)";
    CHECK(run_passes("gvn", main_function(body, wait_function), {"4"}).count(Op::Call) == 2);
}

TEST_CASE("gvn reuses no value across a timer call") {
    const std::string between = GENERATE("(call, $_sysy_starttime, [1], _) (*, x, x, b)",
                                         "(j>, x, 0, L1) (call, $_sysy_starttime, [1], _) L1: (*, x, x, b)",
                                         "L1: (*, x, x, b) (call, $_sysy_stoptime, [1], _) (j<, b, 0, L1)");
    const std::string body = "(call, $getint, [], x) (*, x, x, a) " + between + " (+, a, b, c) (ret, c, _, _)";
    CHECK(run_passes("gvn", main_function(body, timer_routines), {"3"}).count(Op::Mul) == 2);
}

} // namespace quadc::opt::testing
