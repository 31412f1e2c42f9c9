// Interval arithmetic, on every pair of intervals of 4-bit integers and every pair of values in them.
#include "catch.h"
#include "compiler/opt/small_words.h"
#include "ir/evaluate.h"

namespace quadc::opt::testing {
namespace {

constexpr WordSize nibble{4};

bool is_member(std::int64_t value, Interval interval) {
    return interval.low <= value && value <= interval.high;
}

/// Counts the pairs of values for which a claim about their intervals fails. `claim_for` makes the claim.
template <typename ClaimMaker>
int count_counterexamples(ClaimMaker claim_for) {
    const std::vector<Interval> intervals = every_interval(nibble);
    int count = 0;
    for (const Interval left : intervals) {
        for (const Interval right : intervals) {
            const auto holds_for = claim_for(left, right);
            for (auto x = static_cast<std::int32_t>(left.low); x <= left.high; ++x) {
                for (auto y = static_cast<std::int32_t>(right.low); y <= right.high; ++y) {
                    count += holds_for(x, y) ? 0 : 1;
                }
            }
        }
    }
    return count;
}

TEST_CASE("the interval of an operation contains each of its results") {
    for (int index = static_cast<int>(Op::Add); index <= static_cast<int>(Op::ShrLogical); ++index) {
        const auto op = static_cast<Op>(index);
        const bool divides = ir::may_trap(op);
        INFO(ir::info(op).spelling);
        CHECK(count_counterexamples([&](Interval left, Interval right) {
                  return [&, results = apply(op, left, right, nibble)](std::int32_t x, std::int32_t y) {
                      return (divides && y == 0) || is_member(apply_in_word(op, x, y, nibble), results);
                  };
              }) == 0);
    }
}

TEST_CASE("narrowing keeps every value that passes a test, and a decided test has that outcome for all values") {
    for (std::size_t index = 0; index < ir::relation_names.size(); ++index) {
        const auto relation = static_cast<Relation>(index);
        INFO(ir::name_of(relation));
        CHECK(count_counterexamples([&](Interval left, Interval right) {
                  return [&, passing = narrowed(left, relation, right),
                          known = decide(left, relation, right)](std::int32_t x, std::int32_t y) {
                      const bool passes = ir::holds(relation, x, y);
                      return (!passes || is_member(x, passing)) && known.value_or(passes) == passes;
                  };
              }) == 0);
    }
}

TEST_CASE("intervals are exact where nothing wraps, and unbounded where something may") {
    CHECK(apply(Op::Mul, {-2, 3}, {4, 5}) == Interval{-10, 15});
    CHECK(apply(Op::Rem, {0, INT32_MAX}, {10, 10}) == Interval{0, 9});
    CHECK(apply(Op::Add, {0, INT32_MAX}, {0, 1}) == Interval());
    CHECK(apply(Op::Div, {INT32_MIN, 0}, {-1, -1}) == Interval());
    CHECK(decide({0, 9}, Relation::Less, {10, 20}) == true);
    CHECK_FALSE(decide({0, 10}, Relation::Less, {10, 20}));
}

} // namespace
} // namespace quadc::opt::testing
