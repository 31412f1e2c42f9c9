// Control-flow simplification.
#include "compiler/opt/boundary_values.h"

namespace quadc::opt::testing {
namespace {

TEST_CASE("simplify-flow removes empty blocks, and a branch whose edges then agree") {
    const std::string quads =
        "(+, x, y, r) (j<, x, y, left) (j, _, _, end) left: (j, _, _, next) next: (j, _, _, end) end:";
    const Optimised result = run_passes("simplify-flow", computing_r(quads), some_pairs);
    CHECK(result.count(Op::Branch) == 0);
    CHECK(result.count(Op::Jump) == 0);
}

TEST_CASE("simplify-flow keeps a branch that chooses a phi's input, and an empty endless loop") {
    const std::string choice = "(=, x, _, r) (j<, x, y, end) (=, y, _, r) end:";
    CHECK(run_passes("simplify,simplify-flow", computing_r(choice), some_pairs).count(Op::Branch) == 1);
    const Optimised endless = run_passes("simplify-flow", main_function("(j, _, _, spin) spin: (j, _, _, spin)"), {});
    CHECK(endless.count(Op::Jump) == 2);
}

TEST_CASE("simplify-flow removes a long chain of empty branches before a phi") {
    std::string quads = "(=, 1, _, r) (j<, x, y, end) (call, $putint, [x], _) (=, 2, _, r)";
    for (int index = 0; index < 100; ++index) {
        quads +=
            fmt::format("(j==, x, {0}, skip{0}) (j, _, _, empty{0}) empty{0}: (j, _, _, skip{0}) skip{0}:\n", index);
    }
    quads += "(j, _, _, end) end:";
    CHECK(run_passes("simplify-flow", computing_r(quads), some_pairs).count(Op::Branch) == 1);
}

} // namespace
} // namespace quadc::opt::testing
