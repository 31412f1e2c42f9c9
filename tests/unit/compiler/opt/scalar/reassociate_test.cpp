// Reassociation of sums.
#include "compiler/opt/boundary_values.h"

namespace quadc::opt::testing {
namespace {

TEST_CASE("reassociation merges like terms, and wraps as the original sum does") {
    check_at_boundaries("reassociate", "(*, x, {a}, t) (*, x, {b}, u) (+, t, u, t) (-, t, x, r)");
    check_at_boundaries("reassociate", "(*, x, {a}, t) (*, y, {a}, u) (-, t, u, t) (-, 5, t, r)");
    check_at_boundaries("reassociate", "(<<, x, {a}, t) (+, t, {b}, t) (neg, t, _, t) (+, t, x, r)");
    const std::string quads = "(*, x, 7, t) (*, y, 7, u) (+, t, u, r)";
    CHECK(run_passes("reassociate,dead-code", computing_r(quads), some_pairs).count(Op::Mul) == 1);
}

TEST_CASE("reassociation reports a sum that cancels to one term") {
    CHECK(run_passes("reassociate", computing_r("(+, x, y, t) (-, t, y, r)"), some_pairs).has_changed);
}

TEST_CASE("reassociation leaves floats, shared terms, and a sum that spans a timer call") {
    for (const char* quads : {
             "(itof, x, _, f) (itof, y, _, g) (+.f32, f, g, h) (-.f32, h, g, h) (cast, h, _, r)",
             "(*, x, 7, t) (call, $putint, [t], _) (*, y, 7, u) (+, t, u, r)",
             "(*, x, 7, t) (call, $_sysy_stoptime, [1], _) (*, y, 7, u) (+, t, u, r)",
         }) {
        CHECK_FALSE(run_passes("reassociate", computing_r(quads), some_pairs).has_changed);
    }
}

} // namespace
} // namespace quadc::opt::testing
