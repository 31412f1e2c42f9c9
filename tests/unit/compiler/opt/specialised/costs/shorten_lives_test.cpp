// Scheduling for register pressure.
#include "compiler/opt/effect_helpers.h"

namespace quadc::opt::testing {

TEST_CASE("shorten-lives moves an operation toward its use, unless it would cross an effect") {
    const auto moves = [](const std::string& middle) {
        const std::string body = "(call, $getint, [], x) " + middle + " (+, x, y, z) (ret, z, _, _)";
        return run_passes("shorten-lives", main_function(body, timer_routines), {"3", "0"}).has_changed;
    };
    CHECK(moves("(*, x, x, y) (call, $putint, [x], _)"));
    CHECK_FALSE(moves("(/, 9, x, y) (call, $putint, [x], _)"));
    CHECK_FALSE(moves("(*, x, x, y) (call, $_sysy_stoptime, [1], _)"));
}

} // namespace quadc::opt::testing
