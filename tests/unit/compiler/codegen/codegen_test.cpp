// The code buffer, and the register allocators as their checker judges them.
#include "catch.h"
#include "codegen/allocation/allocation.h"
#include "codegen/code_buffer.h"
#include "support/failure.h"

#include <algorithm>
#include <random>

namespace quadc::codegen {
namespace {

TEST_CASE("holes are filled in place, whatever the order of their labels") {
    CodeBuffer buffer([&](const Hole&, std::int64_t value) { buffer.add_line("to " + std::to_string(value), 1); }, {});
    const LabelId first = buffer.add_label("first");
    const LabelId second = buffer.add_label("second");
    buffer.refer({{}, second});
    buffer.refer({{}, first});
    buffer.add_line("between", 1);
    buffer.refer({{}, second});
    buffer.define(first, buffer.address());
    buffer.refer({{}, first});
    SECTION("one that is left open is an error") {
        CHECK_THROWS_AS(buffer.finish(), InternalError);
    }
    SECTION("all are filled") {
        buffer.define(second, buffer.address());
        CHECK(buffer.finish().text == "to 5\nto 4\nbetween\nto 5\nto 4\n");
    }
}

constexpr Opcode make_constant{"constant", Kind::Constant};
constexpr Opcode combine{"combine"};
constexpr Opcode observe{"observe", Kind::Effect};

/// So few registers that nearly every value must be split.
Description cramped_machine() {
    return {.integers = {.allocatable = registers({1, 2, 3, 4}), .temporaries = registers({2, 3, 4})},
            .callee_saved = set_of(Register(4))};
}

/// Any flow graph, reducible or not, of random instructions over a dozen values.
class RandomFunction {
public:
    explicit RandomFunction(unsigned seed) : dice_(seed) {
        function_.registers.resize(physical_count + value_count, {ir::Type::I32});
        call_ = function_.fixed.add({.clobbers = cramped_machine().caller_saved()});
        const std::uint32_t block_count = 2 + below(12);
        for (std::uint32_t index = 0; index < block_count; ++index) {
            Block block;
            for (std::uint32_t count = 0; count < (index == 0 ? value_count : below(12)); ++count) {
                block.code.push_back(index == 0 ? constant(Register(physical_count + count)) : instruction());
            }
            if (index + 1 == block_count) {
                block.code.push_back({.kind = Kind::Return});
            } else {
                block.code.push_back({.kind = Kind::Branch, .sources = {value(), value()}});
                block.targets = {BlockId(index + 1), BlockId(1 + below(block_count - 1))};
            }
            function_.order.push_back(function_.blocks.add(std::move(block)));
        }
        split_critical_edges(function_);
        order_reachable_blocks(function_);
    }

    Function take() { return std::move(function_); }

private:
    static constexpr std::uint32_t value_count = 12;

    std::uint32_t below(std::uint32_t limit) { return dice_() % limit; }
    Register value() { return Register(physical_count + below(value_count)); }

    Instruction constant(Register into) {
        return {.kind = Kind::Constant, .opcode = &make_constant, .result = into, .immediate = next_constant_++};
    }

    Instruction instruction() {
        switch (below(8)) {
        case 0: return constant(value());
        case 1: return {.kind = Kind::Call, .fixed = call_};
        case 2:
        case 3: return {.kind = Kind::Move, .result = value(), .sources = {value()}};
        case 4: return {.kind = Kind::Effect, .opcode = &observe, .sources = {value(), value()}};
        default:
            return {.kind = Kind::Pure,
                    .keeps_result = below(4) == 0,
                    .opcode = &combine,
                    .result = value(),
                    .sources = {value(), value()}};
        }
    }

    std::mt19937 dice_;
    Function function_;
    FixedId call_;
    std::int32_t next_constant_ = 0;
};

Function allocated_globally(Function function) {
    const Flow flow(function);
    coalesce(function, flow);
    allocate_globally(function, flow, cramped_machine());
    return function;
}

TEST_CASE("the checker accepts both allocators' work on random functions") {
    for (unsigned seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        const Function before = RandomFunction(seed).take();
        REQUIRE_THAT(find_allocation_flaw(before, allocated_globally(before)).value_or(""),
                     Catch::Matchers::Equals(""));
        Function after = before;
        allocate_locally(after, cramped_machine());
        REQUIRE_THAT(find_allocation_flaw(before, after).value_or(""), Catch::Matchers::Equals(""));
    }
}

/// Applies `damage` to the first instruction that it accepts, and says what the checker makes of that.
template <typename Damage>
std::string complaint_after(Damage damage) {
    Function before;
    std::vector<Instruction> code;
    const FixedId call = before.fixed.add({.clobbers = cramped_machine().caller_saved()});
    const Register zero(0);
    std::array<Register, 6> values;
    for (Register& value : values) {
        value = before.registers.add({ir::Type::I32});
        code.push_back({.kind = Kind::Pure, .opcode = &combine, .result = value, .sources = {zero, zero}});
    }
    code.push_back({.kind = Kind::Call, .fixed = call});
    for (std::size_t index = 0; index < values.size(); index += 2) {
        code.push_back({.kind = Kind::Effect, .opcode = &observe, .sources = {values[index], values[index + 1]}});
    }
    code.push_back({.kind = Kind::Return});
    before.order = {before.blocks.add({code})};

    Function after = allocated_globally(before);
    REQUIRE(!find_allocation_flaw(before, after));
    std::vector<Instruction>& allocated = after.blocks[entry_block].code;
    REQUIRE(std::any_of(allocated.begin(), allocated.end(), damage));
    return find_allocation_flaw(before, after).value_or("");
}

TEST_CASE("the checker finds a damaged allocation") {
    const auto drop = [](Kind kind) {
        return [kind](Instruction& instruction) {
            const bool is_chosen = instruction.kind == kind;
            instruction.kind = is_chosen ? Kind::Nothing : instruction.kind;
            return is_chosen;
        };
    };
    CHECK_FALSE(complaint_after(drop(Kind::Spill)).empty());
    CHECK_FALSE(complaint_after(drop(Kind::Reload)).empty());
    CHECK_FALSE(complaint_after(drop(Kind::Effect)).empty());
    CHECK_FALSE(complaint_after([](Instruction& instruction) {
                    if (instruction.kind == Kind::Effect) {
                        std::swap(instruction.sources[0], instruction.sources[1]);
                    }
                    return instruction.kind == Kind::Effect;
                }).empty());
}

} // namespace
} // namespace quadc::codegen
