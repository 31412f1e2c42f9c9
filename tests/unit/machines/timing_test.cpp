// The parts of the timing model, each on cases that are small enough to work out by hand.
#include "catch.h"

#include "machines/timing/branch_predictor.h"
#include "machines/timing/cache.h"
#include "machines/timing/memory_hierarchy.h"
#include "machines/timing/pipeline.h"

#include <vector>

namespace quadc::machines::timing {
namespace {

using Cycles = std::vector<std::uint64_t>;

Cycles cycles_added_by(const std::vector<Operation>& operations) {
    Pipeline pipeline;
    Cycles cycles;
    cycles.reserve(operations.size());
    for (const Operation& operation : operations) {
        cycles.push_back(pipeline.issue(operation));
    }
    return cycles;
}

/// How often the predictor is wrong in the last 100 of 1,000 executions of a branch that is not taken once a period.
int late_mispredictions(int period) {
    BranchPredictor predictor;
    int wrong = 0;
    for (int execution = 0; execution < 1000; ++execution) {
        const bool is_taken = execution % period != 0;
        wrong += execution >= 900 && predictor.predicts_taken(7) != is_taken ? 1 : 0;
        predictor.update(7, is_taken);
    }
    return wrong;
}

} // namespace

TEST_CASE("two instructions issue in a cycle unless they need the same unit") {
    const Operation add;
    const Operation store{.unit = Unit::Memory};
    CHECK(cycles_added_by({add, add, add, add}) == Cycles{1, 0, 1, 0});
    CHECK(cycles_added_by({store, store, add, store}) == Cycles{1, 1, 0, 1});
}

TEST_CASE("an instruction waits for its operands, and so do those after it") {
    const Operation load{.unit = Unit::Memory, .latency = 3, .result = 5};
    const Operation use{.operands = {0, 5}};
    const Operation other;
    CHECK(cycles_added_by({load, use, other}) == Cycles{1, 3, 0});
    CHECK(cycles_added_by({load, other, other, use}) == Cycles{1, 0, 1, 2});
}

TEST_CASE("multiplications overlap and divisions do not") {
    const Operation multiply{.unit = Unit::Multiplier, .latency = 3};
    const Operation divide{.unit = Unit::Multiplier, .latency = 20, .divides = true};
    CHECK(cycles_added_by({multiply, multiply, divide, multiply, divide}) == Cycles{1, 1, 1, 1, 19});
}

TEST_CASE("the predictor learns a loop that is short enough for its history") {
    CHECK(late_mispredictions(2) == 0);
    CHECK(late_mispredictions(9) == 0);
    CHECK(late_mispredictions(10) == 10);
}

TEST_CASE("a cache replaces the least recently used line of a set") {
    Cache<4 * cache_line_bytes, 2> cache; // even lines share one set, and odd lines the other
    CHECK(!cache.access(0));
    CHECK(!cache.access(2));
    CHECK(!cache.access(1));
    CHECK(cache.access(0));
    CHECK(!cache.access(4));
    CHECK(cache.holds(0));
    CHECK(cache.holds(1));
    CHECK(!cache.holds(2));
}

TEST_CASE("the prefetcher follows a stream in either direction") {
    using enum MemoryHierarchy::Level;
    for (const int step : {64, -64}) {
        MemoryHierarchy memory;
        CHECK(memory.access(4096) == Memory);
        CHECK(memory.access(4096 + 63) == L1);
        CHECK(memory.access(4096 + step) == Memory);
        CHECK(memory.access(4096 + 2 * step) == Prefetcher);
        CHECK(memory.access(4096 + 4 * step) == Memory);
    }
}

TEST_CASE("five lines that are 8 KiB apart do not fit in L1, but do in L2") {
    MemoryHierarchy memory;
    for (std::uint64_t line = 0; line < 5; ++line) {
        memory.access(line * 8192);
    }
    CHECK(memory.access(0) == MemoryHierarchy::Level::L2);
}

} // namespace quadc::machines::timing
