// The trip count of loops with constant limits at and near the ends of `int`, against exact arithmetic.
#include "opt/loops/analysis/trip_count.h"

#include "compiler/opt/pass_test.h"
#include "ir/evaluate.h"

#include <fmt/format.h>

namespace quadc::opt::testing {
namespace {

/// The iterations of `do i += step; while (i relation bound)`. Nothing, if `i` wraps after its first step.
std::optional<std::int64_t> exact_trips(std::int32_t start, std::int32_t step, Relation relation, std::int32_t bound) {
    const std::int32_t first = wrapped(std::int64_t{start} + step);
    if (!ir::holds(relation, first, bound)) {
        return 1;
    }
    // Go straight to the last few steps.
    std::int64_t trips = std::max<std::int64_t>((std::int64_t{bound} - first) / step, 1);
    for (std::int64_t value = first + (trips - 1) * step; value == wrapped(value); value += step, ++trips) {
        if (!ir::holds(relation, wrapped(value), bound)) {
            return trips;
        }
    }
    return std::nullopt;
}

void check_trip_count(std::int32_t start, std::int32_t step, Relation relation, std::int32_t bound) {
    Module module = read_quads(fmt::format("function i32 @main() ssa {{\n"
                                           "Start: (j, _, _, Body)\n"
                                           "Body: (phi, [Start: {}, Body: next], _, i) (+, i, {}, next)\n"
                                           "      (j{}, next, {}, Body) (j, _, _, Done)\n"
                                           "Done: (ret, 0, _, _)\n}}",
                                           start, step, name_of(relation), bound));
    const Options options;
    Program program(module, options);
    program.analyse();
    Context context(program, module.find_defined("main"));
    Evolution evolution(context, context.flow().loops()[LoopId(0)]);
    const auto count = TripCount::of(evolution);
    const auto trips = exact_trips(start, step, relation, bound);
    CAPTURE(start, step, name_of(relation), bound);
    REQUIRE(count);
    CHECK(count->max_trips() >= trips.value_or(INT64_MAX));
    CHECK((!count->constant_trips() || count->constant_trips() == trips));
    CHECK(count->origin_passes_test() == ir::holds(relation, start, bound));
}

TEST_CASE("the trip count claims only what is true") {
    const std::array values{INT32_MIN, INT32_MIN + 1, INT32_MIN + 5, 0, 6, INT32_MAX - 5, INT32_MAX - 1, INT32_MAX};
    for (const std::int32_t start : values) {
        for (const std::int32_t bound : values) {
            for (const std::int32_t stride : {1, 2, 3}) {
                check_trip_count(start, stride, Relation::Less, bound);
                check_trip_count(start, stride, Relation::LessOrEqual, bound);
                check_trip_count(start, -stride, Relation::Greater, bound);
                check_trip_count(start, -stride, Relation::GreaterOrEqual, bound);
            }
        }
    }
}

} // namespace
} // namespace quadc::opt::testing
