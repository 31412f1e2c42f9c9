// The pass `multiply`.
#include "../pass_test.h"

namespace quadc::opt::testing {
namespace {

Optimised multiplied_by(std::int32_t factor, const ir::Costs& costs) {
    const std::string body =
        "(call, $getint, [], x) (*, x, " + std::to_string(factor) + ", y) (call, $putint, [y], _) (ret, 0, _, _)";
    return run_passes("multiply", main_function(body), {"0", "7", "-3", "2147483647", "-2147483648"}, costs);
}

TEST_CASE("multiply replaces a product with shifts and additions that wrap in the same way") {
    for (const std::int32_t factor : {2, 3, 7, 10, 45, -1, -3, -8, -45, 65537, INT32_MAX, INT32_MIN + 1, INT32_MIN}) {
        CAPTURE(factor);
        CHECK(multiplied_by(factor, {.multiply = 5}).count(Op::Mul) == 0);
    }
}

TEST_CASE("multiply leaves a product that the multiplier computes more cheaply") {
    CHECK_FALSE(multiplied_by(45, {.multiply = 3}).has_changed);
    CHECK_FALSE(multiplied_by(1'000'000'007, {.multiply = 5}).has_changed);
}

TEST_CASE("multiply uses no shift on a target that has none") {
    CHECK_FALSE(multiplied_by(8, {.has_bit_operations = false}).has_changed);
    CHECK(multiplied_by(2, {.has_bit_operations = false}).count(Op::Add) == 1);
}

} // namespace
} // namespace quadc::opt::testing
