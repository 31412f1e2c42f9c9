// Peephole optimisation of tests.
#include "compiler/opt/boundary_values.h"

namespace quadc::opt::testing {
namespace {

TEST_CASE("the rules for comparisons hold at the boundary values") {
    for (const char* relation : {"==", "!="}) {
        for (const char* source : {"+, x, {a}", "%, x, {a}", "neg, x, _", "-, x, y", "^, x, y"}) {
            check_at_boundaries("comparisons", fmt::format("({}, t) ({}, t, {{b}}, r)", source, relation));
        }
    }
    for (const char* relation : {"<", "<=", ">", ">="}) {
        check_at_boundaries("comparisons", fmt::format("(/, x, {{a}}, t) ({}, t, {{b}}, r)", relation));
        check_at_boundaries("comparisons", fmt::format("(+, x, {{a}}, t) ({}, t, {{b}}, r)", relation));
    }
    for (const std::string_view relation : ir::relation_names) {
        check_at_boundaries("comparisons", fmt::format("({}, {{a}}, x, r)", relation));
        check_at_boundaries("comparisons", fmt::format("({}, x, x, r)", relation));
        check_at_boundaries("comparisons", fmt::format("(<, x, y, t) ({}, t, {{a}}, r)", relation));
        check_at_boundaries("comparisons", fmt::format("({}, x, y, t) (==, t, 0, r)", relation));
    }
}

TEST_CASE("a branch on a comparison of floats becomes that comparison, also for NaN") {
    const std::string quads = "(cast.f32, x, _, f) (<.f32, f, 1.0, t) (=, 5, _, r) (j==, t, 0, end) (=, 6, _, r) end:";
    CHECK(run_passes("comparisons,dead-code", computing_r(quads), {"0 0", "-1 0", "1073741824 0"}).count(Op::Compare) ==
          0);
}

TEST_CASE("comparisons keeps a sum that may wrap, a float that may be NaN, and work before a timer call") {
    for (const char* quads : {
             "(+, x, 5, t) (<, t, 9, r)",
             "(cast.f32, x, _, f) (==.f32, f, f, r)",
             "(cast.f32, x, _, f) (<.f32, f, 1.0, t) (==, t, 0, r)",
             "(/, x, 10, t) (call, $_sysy_stoptime, [1], _) (<, t, 5, r)",
             "(%, x, 8, t) (call, $_sysy_stoptime, [1], _) (==, t, 0, r)",
         }) {
        CHECK_FALSE(run_passes("comparisons", computing_r(quads), some_pairs).has_changed);
    }
}

} // namespace
} // namespace quadc::opt::testing
