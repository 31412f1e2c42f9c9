// The scheduler on random blocks, as its checker judges it, and the checker on orders that are wrong.
#include "catch.h"
#include "codegen/scheduling/list_scheduler.h"

#include <random>
#include <vector>

namespace quadc::codegen {
namespace {

constexpr Opcode timed_sum{"sum"};
constexpr Opcode timed_load{"load", Kind::Read, 1, Work::Load};
constexpr Opcode timed_store{"store", Kind::Effect, 1, Work::Store};

Instruction access_of(const Opcode& opcode, std::uint32_t value, std::uint32_t base, std::int32_t offset) {
    const bool is_store = &opcode == &timed_store;
    return {.kind = opcode.kind,
            .type = ir::Type::I32,
            .opcode = &opcode,
            .result = is_store ? Register() : Register(value),
            .sources = {Register(base), is_store ? Register(value) : Register()},
            .immediate = offset};
}

Instruction sum_of(std::uint32_t result, std::uint32_t source) {
    return {.kind = Kind::Pure, .opcode = &timed_sum, .result = Register(result), .sources = {Register(source)}};
}

struct SchedulingBench {
    SchedulingBench() {
        machine.pipeline.issue_width = 2;
        machine.pipeline.timings[static_cast<std::size_t>(Work::Load)] = {Unit::Memory, 3};
        machine.pipeline.timings[static_cast<std::size_t>(Work::Store)] = {Unit::Memory, 1};
    }

    bool may_exchange(const Instruction& first, const Instruction& second) const {
        return !find_schedule_flaw(job, std::vector{first, second}, std::vector<NodeIndex>{1, 0});
    }

    Function function;
    ir::Function quads;
    Description machine;
    SchedulingJob job{function, quads, machine};
};

TEST_CASE("the checker of schedules refuses each kind of dependence") {
    const SchedulingBench bench;
    CHECK(bench.may_exchange(sum_of(1, 2), sum_of(3, 2)));
    CHECK_FALSE(bench.may_exchange(sum_of(1, 2), sum_of(3, 1)));
    CHECK_FALSE(bench.may_exchange(sum_of(1, 2), sum_of(2, 3)));
    CHECK_FALSE(bench.may_exchange(sum_of(1, 2), sum_of(1, 3)));
    CHECK_FALSE(bench.may_exchange(sum_of(1, 2), {.kind = Kind::Call}));

    const Instruction store = access_of(timed_store, 1, 2, 0);
    CHECK(bench.may_exchange(store, access_of(timed_load, 3, 2, 4)));
    CHECK_FALSE(bench.may_exchange(store, access_of(timed_load, 3, 2, 3)));
    CHECK_FALSE(bench.may_exchange(store, access_of(timed_load, 3, 4, 4)));
}

TEST_CASE("the list scheduler finds only orders that the checker accepts") {
    const SchedulingBench bench;
    DependenceGraph graph(bench.job);
    std::mt19937 dice(1);
    int improved = 0;
    for (int trial = 0; trial < 300; ++trial) {
        std::vector<Instruction> code;
        for (int count = 0; count < 20; ++count) {
            const std::uint32_t kind = dice() % 3;
            const std::uint32_t value = dice() % 10;
            const std::uint32_t base = dice() % 2;
            const auto offset = static_cast<std::int32_t>(dice() % 8 * 2);
            code.push_back(kind == 0 ? sum_of(value, dice() % 10)
                                     : access_of(kind == 1 ? timed_load : timed_store, value, base, offset));
        }
        code.push_back({.kind = Kind::Jump});
        const std::vector<NodeIndex> order = find_faster_order(graph.build(code), bench.machine.pipeline, {});
        if (!order.empty()) {
            ++improved;
            REQUIRE(!find_schedule_flaw(bench.job, code, order));
        }
    }
    CHECK(improved > 100);
}

} // namespace
} // namespace quadc::codegen
