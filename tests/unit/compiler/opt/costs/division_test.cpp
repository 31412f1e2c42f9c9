// Strength reduction of division and remainder.
#include "compiler/opt/boundary_values.h"

namespace quadc::opt::testing {
namespace {

TEST_CASE("division by a constant is right at the boundary values") {
    for (const ir::Costs& costs : {ir::Costs{}, ir::Costs{.multiply_high = 9, .select = 1}}) {
        for (const char* op : {"/", "%"}) {
            check_at_boundaries("divide", fmt::format("({}, x, {{a}}, r)", op), costs);
            check_at_boundaries("divide", fmt::format("(&, x, {{a}}, t) ({}, t, {{b}}, r)", op), costs);
            check_at_boundaries("divide", fmt::format("(>>, x, {{a}}, t) ({}, t, {{b}}, r)", op), costs);
        }
        check_at_boundaries("divide", "(/, x, y, t) (%, x, y, u) (^, t, u, r)", costs);
    }
}

TEST_CASE("a constant divisor needs no division, unless it is zero or the target has no shifts") {
    CHECK(run_passes("divide", computing_r("(/, x, 7, r)"), some_pairs).count(Op::Div) == 0);
    CHECK_FALSE(run_passes("divide", computing_r("(/, x, 0, r)"), some_pairs).has_changed);
    CHECK_FALSE(run_passes("divide", computing_r("(/, x, y, r)"), some_pairs).has_changed);
    CHECK_FALSE(
        run_passes("divide", computing_r("(/, x, 7, r)"), some_pairs, {.has_bit_operations = false}).has_changed);
}

} // namespace
} // namespace quadc::opt::testing
