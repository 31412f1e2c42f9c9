// Coalescing, against sets of points.
#include "catch.h"
#include "graph/coalescing.h"

#include <random>

namespace quadc::graph {
namespace {

using VariableId = Id<struct VariableTag>;

TEST_CASE("two variables are merged exactly if nothing that they stand for is live at the same point") {
    constexpr std::size_t count = 10;
    constexpr Point points = 32;
    for (unsigned seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        IdVector<VariableId, Segments> ranges(count);
        for (Segments& range : ranges) {
            for (Point from = random() % 16; from + 2 < points; from += 1 + random() % 32) {
                append(range, {from, from + 1 + static_cast<Point>(random() % 2)});
            }
        }
        Coalescer<VariableId> coalescer(count, [&](VariableId variable) { return ranges[variable]; });
        const auto is_live = [&](VariableId variable, Point point) {
            bool found = false;
            for (const VariableId member : ranges.ids()) {
                found |= coalescer.name_of(member) == coalescer.name_of(variable) && covers(ranges[member], point);
            }
            return found;
        };
        for (int attempt = 0; attempt < 10; ++attempt) {
            const VariableId kept(random() % count);
            const VariableId absorbed(random() % count);
            const VariableId name = coalescer.name_of(kept);
            bool interfere = false;
            for (Point point = 0; point < points; ++point) {
                REQUIRE(coalescer.is_live_at(kept, point) == is_live(kept, point));
                interfere |= name != coalescer.name_of(absorbed) && is_live(kept, point) && is_live(absorbed, point);
            }
            coalescer.try_to_merge(kept, absorbed);
            REQUIRE((coalescer.name_of(absorbed) != name) == interfere);
        }
    }
}

TEST_CASE("a variable whose live range is unknown is never merged") {
    const VariableId known(0);
    const VariableId unknown(1);
    Coalescer<VariableId> coalescer(2, [&](VariableId variable) {
        return variable == known ? std::optional(Segments{{5, 6}}) : std::nullopt;
    });
    coalescer.try_to_merge(known, unknown);
    CHECK(coalescer.name_of(unknown) == unknown);
    CHECK(coalescer.is_live_at(unknown, 100));
}

} // namespace
} // namespace quadc::graph
