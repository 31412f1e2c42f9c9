// Value-range analysis, and the pass that uses it.
#include "compiler/opt/boundary_values.h"

namespace quadc::opt::testing {
namespace {

TEST_CASE("the rules that use ranges hold at the boundary values") {
    for (const char* source : {"&, x, {a}", "%, x, {a}", ">>>, x, {a}"}) {
        for (const char* op : {"/", "%", "&", "<", ">=", "!=", "<u", ">u"}) {
            check_at_boundaries("ranges", fmt::format("({}, t) ({}, t, {{b}}, r)", source, op));
        }
    }
    check_at_boundaries("ranges", "(%, x, 7, u) (*, u, {a}, t) (/, t, {b}, r)");
    check_at_boundaries("ranges", "(%, x, 7, u) (*, u, {a}, t) (%, t, {b}, r)");
}

TEST_CASE("ranges divides a loop's counter by shifting, unless the counter may wrap") {
    const auto counting = [](const std::string& step) {
        return computing_r("(=, 0, _, i) (=, 0, _, r) loop: (/, i, 4, t) (+, r, t, r) " + step);
    };
    CHECK(run_passes("ranges", counting("(+, i, 1, i) (j<, i, 9, loop)"), some_pairs).count(Op::Div) == 0);
    CHECK(run_passes("ranges", counting("(+, i, 1073741824, i) (j!=, i, 0, loop)"), some_pairs).count(Op::Div) == 1);
}

TEST_CASE("an interval found under a branch does not apply after it") {
    const std::string quads = R"((&, x, 255, t) (/, t, 2, q) (j>=, q, 10, end)
        (%, q, 10, u) (call, $putint, [u], _)
        end: (<, q, 10, r))";
    CHECK(run_passes("ranges", computing_r(quads), {"4 0", "200 0"}).count(Op::Compare) == 1);
}

TEST_CASE("ranges draws only true conclusions from any two earlier tests of the same pair") {
    std::string quads;
    int label = 0;
    for (const std::string_view first : ir::relation_names) {
        for (const std::string_view second : ir::relation_names) {
            quads +=
                fmt::format("(call, $getint, [], x) (call, $getint, [], y) (j{0}, x, y, end{2}) (j{1}, x, y, end{2})",
                            first, second, ++label);
            for (const std::string_view asked : ir::relation_names) {
                quads += fmt::format("({}, x, y, r) (call, $putint, [r], _)\n", asked);
            }
            quads += fmt::format("end{}: (call, $putch, [32], _)\n", label);
        }
    }
    std::vector<std::string> inputs;
    for (const char* pair : {"1 1 ", "1 2 ", "2 1 ", "-1 1 ", "1 -1 "}) {
        inputs.emplace_back();
        for (int count = 0; count < label; ++count) {
            inputs.back() += pair;
        }
    }
    CHECK(run_passes("ranges", main_function(quads + "(ret, 0, _, _)"), inputs).has_changed);
}

TEST_CASE("an unsigned test of a value known to be zero keeps its outcome") {
    const std::string quads = "(=, 2, _, r) (j!=, x, 0, end) (>u, x, -1, r) end:";
    CHECK(outcome(run_passes("ranges", computing_r(quads), some_pairs).module, "0 0") == "0|0");
}

} // namespace
} // namespace quadc::opt::testing
