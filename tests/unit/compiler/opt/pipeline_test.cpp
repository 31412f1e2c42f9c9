// What the options of the optimiser choose.
#include "compiler/opt/pass_test.h"

namespace quadc::opt::testing {
namespace {

TEST_CASE("only the named passes run") {
    const std::string program = main_function("(call, $getint, [], x) (*, x, x, a) (*, x, x, b) (-, x, 1, unused)"
                                              "(+, a, b, c) (call, $putint, [c], _) (ret, 0, _, _)");
    const Optimised result = run_passes("gvn", program, {"3"});
    CHECK(result.has_changed);
    CHECK(result.count(Op::Mul) == 1);
    CHECK(result.count(Op::Sub) == 1);
    CHECK_FALSE(run_passes("gvn,rotate", program, {"3"}).has_changed);
}

} // namespace
} // namespace quadc::opt::testing
