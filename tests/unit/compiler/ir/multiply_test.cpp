// Plans for multiplication by a constant. A plan is linear, so its result for 1 shows its result for every value.
#include "catch.h"
#include "ir/multiply.h"

#include <numeric>

namespace quadc::ir {
namespace {

std::uint32_t factor_of(const std::vector<MultiplyStep>& steps) {
    std::vector<std::uint32_t> values{1};
    for (const auto [op, left, right] : steps) {
        switch (op) {
        case Op::Shl:
            REQUIRE((right > 0 && right < 32));
            values.push_back(values.at(left) << right);
            break;
        case Op::Add: values.push_back(values.at(left) + values.at(right)); break;
        case Op::Sub: values.push_back(values.at(left) - values.at(right)); break;
        default: values.push_back(-values.at(left));
        }
    }
    return values.back();
}

TEST_CASE("a plan multiplies by its factor, and costs no more than the multiplier") {
    std::vector<std::int32_t> factors(4001);
    std::iota(factors.begin(), factors.end(), -2000);
    for (int shift = 11; shift < 32; ++shift) {
        for (const std::uint32_t multiple : {1, 3, 5, 9, -1, -3, -5, -9}) {
            for (const std::uint32_t addend : {-1, 0, 1}) {
                factors.push_back(static_cast<std::int32_t>((multiple << shift) + addend));
            }
        }
    }
    int planned = 0;
    for (const std::int32_t factor : factors) {
        CAPTURE(factor);
        if (const auto steps = plan_multiplication(factor, {.multiply = 5}); !steps.empty()) {
            REQUIRE(factor_of(steps) == static_cast<std::uint32_t>(factor));
            REQUIRE(steps.size() <= 5);
            ++planned;
        }
    }
    CHECK(planned > 1000);
}

TEST_CASE("the search finds the well-known short plans") {
    const Costs costs{.multiply = 6};
    CHECK(product_cost(8, costs) == 1);
    CHECK(product_cost(-1, costs) == 1);
    CHECK(product_cost(7, costs) == 2);
    CHECK(product_cost(-7, costs) == 2); // x - 8x
    CHECK(product_cost(INT32_MAX, costs) == 2);
    CHECK(product_cost(10, costs) == 3);
    CHECK(product_cost(45, costs) == 4); // 5 times 9
}

TEST_CASE("there is no plan where the multiplier is better or there are no shifts") {
    CHECK(plan_multiplication(10, {.multiply = 2}).empty());
    CHECK(plan_multiplication(8, {.has_bit_operations = false}).empty());
    CHECK(plan_multiplication(0, {}).empty());
    CHECK(product_cost(1'000'000'007, {.multiply = 5}) == 5);
}

} // namespace
} // namespace quadc::ir
