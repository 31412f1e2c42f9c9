// If-conversion.
#include "compiler/opt/boundary_values.h"

namespace quadc::opt::testing {
namespace {

constexpr ir::Costs costly_branches{.divide = 1, .branch = 20};

TEST_CASE("if-conversion chooses the right value for every relation") {
    for (const std::string_view relation : ir::relation_names) {
        for (const char* side : {"(+, r, 1, r)", "(-, r, 1, r)", "(*, r, y, r)", "(=, 7, _, r)"}) {
            const std::string quads = fmt::format("(=, x, _, r) (j{}, x, y, end) {} end:", relation, side);
            CHECK(run_passes("if-convert", computing_r(quads), some_pairs, costly_branches).count(Op::Branch) == 0);
        }
    }
}

TEST_CASE("if-conversion does not speculate a division, a load or a call") {
    for (const char* side : {"(/, x, y, r)", "(=[], @table, y, r)", "(call, $_sysy_stoptime, [1], _)"}) {
        const std::string quads = fmt::format("(=, x, _, r) (j!=, y, 2, end) {} end:", side);
        const std::string program = computing_r(quads, "global i32 @table[4]");
        CHECK_FALSE(run_passes("if-convert", program, some_pairs, costly_branches).has_changed);
    }
}

} // namespace
} // namespace quadc::opt::testing
