// Sparse conditional constant propagation.
#include "compiler/opt/boundary_values.h"

namespace quadc::opt::testing {
namespace {

std::string loop_that_resets(int start) {
    return computing_r(fmt::format(R"((=, {}, _, r) (=, 0, _, i)
        loop: (j==, r, 1, same) (=, y, _, r)
        same: (+, i, 1, i) (j<, i, 3, loop))",
                                   start));
}

TEST_CASE("sccp finds a constant that holds only because a branch in a loop is never taken") {
    const Optimised result = run_passes("sccp", loop_that_resets(1), some_pairs);
    CHECK(result.count(Op::Branch) == 1);
    CHECK(contains(result.text, "$putint, [1]"));
    CHECK(run_passes("sccp", loop_that_resets(2), some_pairs).count(Op::Branch) == 2);
}

TEST_CASE("sccp leaves a division by zero, and tells 0.0 from -0.0") {
    CHECK_FALSE(run_passes("sccp", computing_r("(/, 1, 0, r)"), some_pairs).has_changed);
    const std::string zeros = "(=.f32, 0.0, _, f) (j<, x, y, end) (=.f32, -0.0, _, f) end: (cast, f, _, r)";
    CHECK(run_passes("sccp", computing_r(zeros), some_pairs).count(Op::Phi) == 1);
}

} // namespace
} // namespace quadc::opt::testing
