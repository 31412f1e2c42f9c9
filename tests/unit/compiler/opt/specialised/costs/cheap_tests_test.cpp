// Strength reduction of tests.
#include "compiler/opt/boundary_values.h"

namespace quadc::opt::testing {
namespace {

TEST_CASE("cheap tests are right at the boundary values") {
    for (const char* relation : {"==", "!="}) {
        check_at_boundaries("cheap-tests", fmt::format("(%, x, {{a}}, t) ({}, t, 0, r)", relation));
    }
    for (const char* relation : {"<", "<=", ">", ">="}) {
        check_at_boundaries("cheap-tests", fmt::format("(>>, x, {{a}}, t) ({}, t, {{b}}, r)", relation),
                            {.ordered_branch = 1, .has_bit_operations = false});
    }
}

TEST_CASE("a test for a multiple needs no remainder, unless a timer call comes between them") {
    const std::string quads = "(%, x, 14, t) (==, t, 0, r)";
    CHECK(run_passes("cheap-tests,dead-code", computing_r(quads), some_pairs).count(Op::Rem) == 0);
    const std::string timed = "(%, x, 14, t) (call, $_sysy_stoptime, [1], _) (==, t, 0, r)";
    CHECK_FALSE(run_passes("cheap-tests", computing_r(timed), some_pairs).has_changed);
}

TEST_CASE("a comparison does not become a subtraction that may wrap") {
    CHECK_FALSE(run_passes("cheap-tests", computing_r("(<, x, y, r)"), some_pairs,
                           {.ordered_branch = 1, .has_bit_operations = false})
                    .has_changed);
}

} // namespace
} // namespace quadc::opt::testing
