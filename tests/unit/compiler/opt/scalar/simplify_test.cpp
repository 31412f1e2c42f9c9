// Algebraic simplification.
#include "compiler/opt/boundary_values.h"

namespace quadc::opt::testing {
namespace {

TEST_CASE("simplify's rules for one operation hold at the boundary values") {
    for (const char* op : {"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"}) {
        check_at_boundaries("simplify", fmt::format("({0}, x, {{a}}, t) ({0}, t, {{b}}, r)", op));
    }
    for (const char* op : {"+", "-", "*", "&", "|", "^"}) {
        check_at_boundaries("simplify", fmt::format("({}, {{a}}, x, r)", op));
    }
    for (const char* op : {"-", "&", "|", "^"}) {
        check_at_boundaries("simplify", fmt::format("({}, x, x, r)", op));
    }
}

TEST_CASE("simplify's rules for mixed operations hold at the boundary values") {
    for (const char* pattern : {
             "(-, {a}, x, t) (+, t, {b}, r)",
             "(+, x, {a}, t) (-, {b}, t, r)",
             "(+, x, {a}, t) (*, t, {b}, r)",
             "(+, x, {a}, t) (+, x, {b}, u) (-, t, u, r)",
             "(+, x, {a}, t) (+, y, {b}, u) (+, t, u, r)",
             "(+, x, {a}, t) (+, y, {b}, u) (-, t, u, r)",
             "(neg, x, _, t) (+, t, y, r)",
             "(neg, x, _, t) (+, y, t, r)",
             "(neg, x, _, t) (-, y, t, r)",
             "(neg, x, _, t) (neg, t, _, r)",
             "(-, x, y, t) (neg, t, _, r)",
             "(-, x, y, t) (+, t, y, r)",
             "(-, x, y, t) (+, y, t, r)",
             "(-, x, y, t) (-, x, t, r)",
             "(+, x, y, t) (-, t, x, r)",
             "(+, x, y, t) (-, t, y, r)",
             "(/, x, {a}, t) (*, t, {a}, u) (-, x, u, r)",
             "(/, x, y, t) (*, y, t, u) (-, x, u, r)",
             "(*, x, y, t) (&, t, 1, r)",
             "(*, x, {a}, t) (&, t, {b}, r)",
             "(=, y, _, t) (select, {a}, [x, t], r)",
         }) {
        check_at_boundaries("simplify", pattern);
    }
}

TEST_CASE("simplify divides floats by a power of two exactly, and leaves other float arithmetic") {
    const auto on_bits = [](const std::string& operation) {
        return computing_r("(cast.f32, x, _, f) (" + operation + ", g) (cast, g, _, r)");
    };
    // The bits of -0.0, the least and greatest floats, a number whose quotient is rounded, infinity and NaN.
    const std::vector<std::string> floats{"-2147483648 0", "1 0", "2139095039 0", "8388611 0", "2139095040 0", "-1 0"};
    CHECK(run_passes("simplify", on_bits("/.f32, f, 4.0"), floats).count(Op::Div) == 0);
    CHECK(run_passes("simplify", on_bits("/.f32, f, -0.125"), floats).count(Op::Div) == 0);
    for (const char* operation : {"/.f32, f, 3.0", "+.f32, f, 0.0", "*.f32, f, 0.0", "-.f32, f, f"}) {
        CHECK_FALSE(run_passes("simplify", on_bits(operation), floats).has_changed);
    }
}

TEST_CASE("simplify computes once at a join what each predecessor computes") {
    const auto with = [](const std::string& call) {
        return computing_r("(j<, x, y, other) (*, x, y, r) " + call + " (j, _, _, join) other: (*, x, y, r) " + call +
                           " join:");
    };
    CHECK(run_passes("simplify,dead-code", with(""), some_pairs).count(Op::Mul) == 1);
    CHECK_FALSE(run_passes("simplify", with("(call, $_sysy_stoptime, [1], _)"), some_pairs).has_changed);
}

TEST_CASE("simplify does not merge a division into a use after a timer call") {
    const std::string quads = "(/, x, y, t) (call, $_sysy_stoptime, [1], _) (*, t, y, u) (-, x, u, r)";
    CHECK_FALSE(run_passes("simplify", computing_r(quads), some_pairs).has_changed);
}

} // namespace
} // namespace quadc::opt::testing
