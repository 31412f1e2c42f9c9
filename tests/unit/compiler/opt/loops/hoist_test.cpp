// Loop-invariant code motion.
#include "compiler/opt/effect_helpers.h"

namespace quadc::opt::testing {
namespace {

/// Whether `hoist` moves anything out of a loop with that body, which must assign y.
bool hoists_from(const std::string& work, const std::vector<std::string>& inputs = {"3"}) {
    const std::string body =
        "(call, $getint, [], x) (=, 0, _, i) L1: " + work + " (+, i, 1, i) (j<, i, 4, L1) (ret, y, _, _)";
    const std::string others = timer_routines + wait_function + "global i32 @a[9]";
    return run_passes("simplify,hoist", main_function(body, others), inputs).has_changed;
}

} // namespace

TEST_CASE("hoist moves arithmetic, and what the first iteration does before any effect") {
    CHECK(hoists_from("(call, $putint, [i], _) (*, x, x, y)"));
    CHECK(hoists_from("(/, 9, x, y) (call, $putint, [i], _)", {"3", "0"}));
    CHECK(hoists_from("(call, @wait, [x], y) (call, $putint, [i], _)"));
    CHECK(hoists_from("(=[], @a, x, y)"));
    CHECK(hoists_from("(=, 0, _, k) L2: (+, k, 1, k) (j<, k, x, L2) (/, 9, x, y)", {"3", "0"}));
}

TEST_CASE("hoist moves nothing that may trap or not return ahead of an effect") {
    CHECK_FALSE(hoists_from("(call, $putint, [i], _) (/, 9, x, y)", {"3", "0"}));
    CHECK_FALSE(hoists_from("(call, $putint, [i], _) (=[], @a, x, y)", {"3", "300000000"}));
    CHECK_FALSE(hoists_from("(call, $putint, [i], _) (call, @wait, [x], y)"));
    CHECK_FALSE(hoists_from("(+, i, x, k) (call, @wait, [k], _) (/, 9, x, y)"));
    CHECK_FALSE(hoists_from("L2: (j==, x, 0, L2) (/, 9, x, y)"));
    CHECK_FALSE(hoists_from("(/, 9, i, k) (call, @wait, [x], y) (+, y, k, y)", {"0"}));
}

TEST_CASE("hoist moves a load ahead of output if its index must lie inside the array") {
    const auto moves = [](const std::string& bound) {
        const std::string body = R"(
                (=, 0, _, k)
            L1: (=, 0, _, i)
            L2: (call, $putint, [i], _) (=[], @a, k, y) (+, i, 1, i) (j<, i, y, L2)
                (+, k, 1, k) (j<, k, )" +
                                 bound + ", L1) (ret, 0, _, _)";
        return run_passes("simplify,hoist", main_function(body, "global i32 @a[9] = [3]")).has_changed;
    };
    CHECK(moves("9"));
    CHECK_FALSE(moves("10"));
}

TEST_CASE("hoist leaves a load that the loop may change, and all work in a loop with a timer") {
    CHECK_FALSE(hoists_from("(=[], @a, x, y) ([]=, @a, i, i)", {"2"}));
    CHECK_FALSE(hoists_from("(call, $_sysy_starttime, [1], _) (*, x, x, y) (call, $_sysy_stoptime, [2], _)"));
}

} // namespace quadc::opt::testing
