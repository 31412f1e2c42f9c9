// SSA construction, and the variables that it keeps in memory.
#include "compiler/opt/boundary_values.h"

namespace quadc::opt::testing {
namespace {

TEST_CASE("SSA construction places a phi only where a variable is live") {
    const std::string quads = "(=, 1, _, r) (=, 1, _, t) (j<, x, y, end) (=, 2, _, r) (=, 2, _, t) end:";
    CHECK(run_passes("simplify", computing_r(quads), some_pairs).count(Op::Phi) == 1);
}

/// `count` nested ifs. `at_level` gives the quadruples inside each, with `{0}` for its depth.
std::string nested_ifs(int count, const std::string& at_level) {
    std::string quads;
    for (int depth = 0; depth < count; ++depth) {
        quads += fmt::format(fmt::runtime("(j<=, x, {0}, end{0}) " + at_level + "\n"), depth);
    }
    for (int depth = count - 1; depth >= 0; --depth) {
        quads += fmt::format("end{}: (call, $putch, [46], _)\n", depth);
    }
    return quads;
}

TEST_CASE("variables that would need quadratically many phis stay in memory, with their values") {
    constexpr int count = 400;
    std::string uses = "(=, 0, _, r)";
    for (int depth = 0; depth < count; ++depth) {
        uses += fmt::format("(*, r, 3, r) (+, r, v{}, r)\n", depth);
    }
    const std::string program = computing_r(nested_ifs(count, "(+, y, {0}, v{0})") + uses);
    const Optimised result = run_passes("simplify,split-arrays", program, {"0 1", "350 7", "999 -4"});
    CHECK(result.count(Op::Phi) < 25 * count);
    CHECK(result.count(Op::Store) > 0);
    CHECK_FALSE(result.has_changed);
}

TEST_CASE("short-lived variables deep in a nest are not moved to memory") {
    const std::string level = "(=, 1, _, v{0}) (j<, y, {0}, use{0}) (=, 2, _, v{0}) use{0}: (call, $putint, [v{0}], _)";
    const Optimised result = run_passes("simplify", computing_r(nested_ifs(400, level) + "(=, 0, _, r)"), {"350 70"});
    CHECK(result.count(Op::Phi) == 400);
    CHECK(result.count(Op::Store) == 0);
}

} // namespace
} // namespace quadc::opt::testing
