// Global code motion.
#include "compiler/opt/effect_helpers.h"

namespace quadc::opt::testing {

TEST_CASE("gcm moves an operation into the branch that needs it, unless it would cross an effect") {
    const auto moves = [](const std::string& middle) {
        const std::string body =
            "(call, $getint, [], x) " + middle + " (j>, x, 0, L1) (ret, 0, _, _) L1: (ret, y, _, _)";
        return run_passes("gcm", main_function(body, timer_routines + wait_function), {"3", "-3"}).has_changed;
    };
    CHECK(moves("(*, x, x, y) (call, $putint, [x], _)"));
    CHECK(moves("(/, 9, x, y)"));
    CHECK(moves("(call, $_sysy_starttime, [1], _) (*, x, x, y)"));
    CHECK_FALSE(moves("(*, x, x, y) (call, $_sysy_stoptime, [1], _)"));
    CHECK_FALSE(moves("(/, 9, x, y) (call, $putint, [x], _)"));
    CHECK_FALSE(moves("(/, 9, x, y) (call, @wait, [x], _)"));
}

TEST_CASE("gcm moves an operation out of a loop, unless it may trap or the loop uses a timer") {
    const auto moves = [](const std::string& work) {
        const std::string body =
            "(call, $getint, [], x) (=, 0, _, s) L1: " + work + " (+, s, y, s) (j<, s, 20, L1) (ret, s, _, _)";
        return run_passes("gcm", main_function(body, timer_routines), {"3"}).has_changed;
    };
    CHECK(moves("(*, x, x, y)"));
    CHECK_FALSE(moves("(/, 9, x, y)"));
    CHECK_FALSE(moves("(*, x, x, y) (call, $_sysy_starttime, [1], _)"));
}

TEST_CASE("gcm respects a timer when the uses are too far apart to search") {
    std::string body =
        "(call, $getint, [], x) (j<, x, 0, L0) (call, $_sysy_starttime, [1], _) (*, x, x, y) (j==, x, 1, L1)";
    for (int link = 2; link < 100; ++link) {
        body += " (j==, x, " + std::to_string(link) + ", L0)";
    }
    const std::string ending = GENERATE(" (ret, y, _, _) L1: (ret, y, _, _) L0: (ret, 0, _, _)",
                                        " (j>, x, y, L1) (ret, y, _, _) L1: (ret, y, _, _) L0: (ret, 0, _, _)");
    const Optimised result = run_passes("gcm", main_function(body + ending, timer_routines), {"1", "200"});
    CHECK(comes_before(result, "(call, $_sysy_starttime", "(*,"));
}

} // namespace quadc::opt::testing
