// Jump threading.
#include "compiler/opt/boundary_values.h"

namespace quadc::opt::testing {
namespace {

std::string with_flag(const std::string& value) {
    return computing_r("(=, 0, _, flag) (=, 1, _, r) (j<, x, y, join) (=, " + value +
                       ", _, flag) join: (j==, flag, 0, end) (=, 2, _, r) end:");
}

TEST_CASE("jump threading removes the test of a flag on the edges that set it to a constant") {
    CHECK(run_passes("thread-jumps", with_flag("1"), some_pairs).count(Op::Branch) == 1);
    const Optimised partly = run_passes("thread-jumps", with_flag("y"), some_pairs);
    CHECK(partly.has_changed);
    CHECK(partly.count(Op::Branch) == 2);
}

TEST_CASE("jump threading leaves an unrelated test, and the header of a loop") {
    const std::string unrelated = "(=, 1, _, r) (j<, x, 5, join) (=, 2, _, r) join: (j<, y, 5, end) (=, 3, _, r) end:";
    CHECK_FALSE(run_passes("thread-jumps", computing_r(unrelated), some_pairs).has_changed);
    const std::string loop = "(=, 0, _, r) loop: (j>=, r, 5, end) (+, r, 1, r) (j, _, _, loop) end:";
    CHECK_FALSE(run_passes("thread-jumps", computing_r(loop), some_pairs).has_changed);
}

TEST_CASE("threading a long run of tests that decide each other adds a bounded number of phis for each") {
    constexpr int count = 200;
    std::string updates;
    std::string uses = "(=, 0, _, r)";
    for (int index = 0; index < count; ++index) {
        updates += fmt::format("(=, 0, _, v{0}) (j<=, y, {0}, skip{0}) (=, x, _, v{0}) skip{0}:\n", index);
        uses += fmt::format("(+, r, v{}, r)\n", index);
    }
    const Optimised result = run_passes("sccp,thread-jumps", computing_r(updates + uses), {"1 0", "3 77", "5 500"});
    CHECK(result.has_changed);
    CHECK(result.count(Op::Phi) < 20 * count);
    CHECK(result.count(Op::Store) == 0);
}

} // namespace
} // namespace quadc::opt::testing
