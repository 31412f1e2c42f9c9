// The improvements to machine code, on a small imaginary machine: each where it should act, and where it must not.
#include "catch.h"
#include "codegen/frame.h"
#include "codegen/improve/improve.h"

#include <algorithm>

namespace quadc::codegen {
namespace {

constexpr Opcode constant_opcode{"constant", Kind::Constant};
constexpr Opcode pure_opcode{"pure"};
constexpr Opcode load_opcode{"load", Kind::Read};
constexpr Opcode effect_opcode{"effect", Kind::Effect};

constexpr Register r1(1);
constexpr Register r2(2);
constexpr Register saved(3);
constexpr Register f0(first_float_register);
constexpr Register a(physical_count);
constexpr Register b(physical_count + 1);
constexpr Register c(physical_count + 2);

constexpr SlotId slot(0);
constexpr FixedId clobbers_all(0);

Description small_machine() {
    return {.integers = {.allocatable = {r1, r2, saved}},
            .floats = {.allocatable = {f0}},
            .callee_saved = set_of(saved),
            .has_tail_calls = true,
            .word_size = 8};
}

Instruction constant(Register into) {
    return {.kind = Kind::Constant, .opcode = &constant_opcode, .result = into, .immediate = 7};
}

Instruction compute(Register into, Register from, const Opcode& opcode = pure_opcode) {
    return {.kind = opcode.kind, .opcode = &opcode, .result = into, .sources = {from}};
}

Instruction input(Register into) {
    return compute(into, {}, effect_opcode);
}

Instruction output(Register from) {
    return compute({}, from, effect_opcode);
}

Instruction copy(Register into, Register from) {
    return {.kind = Kind::Move, .result = into, .sources = {from}};
}

Instruction spill(Register from, ir::Type type = ir::Type::I32) {
    return {.kind = Kind::Spill, .type = type, .sources = {from}, .slot = slot};
}

Instruction reload(Register into, ir::Type type = ir::Type::I32) {
    return {.kind = Kind::Reload, .type = type, .result = into, .slot = slot};
}

constexpr Instruction call{.kind = Kind::Call, .fixed = clobbers_all, .result = r1};
constexpr Instruction timer{.kind = Kind::Call, .may_time = true, .fixed = clobbers_all};
constexpr Instruction jump{.kind = Kind::Jump};
constexpr Instruction branch{.kind = Kind::Branch};
constexpr Instruction leave{.kind = Kind::Return};
constexpr Instruction return_r1{.kind = Kind::Return, .sources = {r1}};

std::array<BlockId, 2> to(int first) {
    return {BlockId(first)};
}

std::array<BlockId, 2> to(int first, int second) {
    return {BlockId(first), BlockId(second)};
}

Function function_of(const std::vector<Block>& blocks, Slot::Role role = Slot::Role::Spill) {
    Function function;
    function.registers.resize(physical_count + 3, {ir::Type::I32});
    function.slots.add({role, 8});
    function.fixed.add({.clobbers = small_machine().caller_saved()});
    for (const Block& block : blocks) {
        function.order.push_back(function.blocks.add(block));
    }
    return function;
}

/// Block 0 reads `a`, and block 1 is a loop with that body.
Function loop_of(std::vector<Instruction> body) {
    body.push_back(branch);
    return function_of({{{input(a), jump}, to(1)}, {body, to(2, 3)}, {{jump}, to(1)}, {{leave}}});
}

Function after(void (*pass)(Function&, const Flow&), Function function) {
    const Flow flow(function);
    pass(function, flow);
    return function;
}

auto count(const Function& function, Kind kind, int block = 0) {
    return std::ranges::count(function.blocks[BlockId(block)].code, kind, &Instruction::kind);
}

TEST_CASE("code motion takes an invariant out of a loop") {
    CHECK(count(after(hoist_and_share, loop_of({compute(b, a), output(b)})), Kind::Pure) == 1);
    CHECK(count(after(hoist_and_share, loop_of({call, compute(b, a), output(b)})), Kind::Pure) == 1);
    CHECK(count(after(hoist_and_share, loop_of({timer, constant(b), output(b)})), Kind::Constant) == 1);
}

TEST_CASE("code motion leaves in a loop what varies, reads memory or is timed") {
    CHECK(count(after(hoist_and_share, loop_of({compute(b, a), output(b), input(a)})), Kind::Pure, 1) == 1);
    CHECK(count(after(hoist_and_share, loop_of({output(b), compute(b, a)})), Kind::Pure, 1) == 1);
    CHECK(count(after(hoist_and_share, loop_of({compute(b, a, load_opcode), output(b)})), Kind::Read, 1) == 1);
    CHECK(count(after(hoist_and_share, loop_of({timer, compute(b, a), output(b)})), Kind::Pure, 1) == 1);
    CHECK(count(after(hoist_and_share, loop_of({compute(b, a), output(b), timer})), Kind::Pure, 1) == 1);
}

TEST_CASE("value numbering reuses a result only while its source is unchanged") {
    const auto computations = [](const Instruction& between) {
        const Block block{{input(a), compute(b, a), between, compute(c, a), output(b), output(c), leave}};
        return count(after(hoist_and_share, function_of({block})), Kind::Pure);
    };
    CHECK(computations(output(a)) == 1);
    CHECK(computations(input(a)) == 2);
    CHECK(computations(timer) == 2);
}

TEST_CASE("value numbering sees a change of its source in an irreducible loop") {
    const Function function = function_of({{{input(a), compute(b, a), output(b), branch}, to(1, 2)},
                                           {{compute(c, a), output(c), jump}, to(2)},
                                           {{input(a), branch}, to(1, 3)},
                                           {{leave}}});
    CHECK(count(after(hoist_and_share, function), Kind::Pure, 1) == 1);
}

TEST_CASE("sinking computes a value just before its move, if it may") {
    const auto has_sunk = [](const Instruction& between) {
        const Function function = after(sink_to_moves, loop_of({compute(b, a), between, copy(a, b)}));
        return function.blocks[BlockId(1)].code[1].result == b;
    };
    CHECK(has_sunk(output(a)));
    CHECK_FALSE(has_sunk(output(b)));
    CHECK_FALSE(has_sunk(input(a)));
    CHECK_FALSE(has_sunk(timer));
}

TEST_CASE("dead-code elimination removes a chain of unused results, but no effect or call") {
    Function function = function_of({{{input(a), compute(b, a), compute(c, b, load_opcode), call, leave}}});
    remove_unused_results(function);
    CHECK(function.blocks[entry_block].code.size() == 3);
    CHECK(count(function, Kind::Effect) + count(function, Kind::Call) == 2);
}

TEST_CASE("a call becomes a tail call only if its result is returned and the frame is not needed") {
    const auto tail_calls = [](Register returned, Slot::Role role) {
        Function function =
            function_of({{{input(b), call, copy(a, r1), jump}, to(1)}, {{copy(r1, returned), return_r1}}}, role);
        simplify_exits(function, small_machine());
        CHECK(function.blocks[entry_block].successor_count() == 0);
        return count(function, Kind::TailCall);
    };
    CHECK(tail_calls(a, Slot::Role::Spill) == 1);
    CHECK(tail_calls(b, Slot::Role::Spill) == 0);
    CHECK(tail_calls(a, Slot::Role::Object) == 0);
    CHECK(tail_calls(a, Slot::Role::Outgoing) == 0);
}

TEST_CASE("a longer exit is copied only to a path that then needs no frame") {
    std::vector<Instruction> exit(10, output(a));
    exit.push_back(leave);
    Function function = function_of({{{input(a), branch}, to(1, 2)}, {{jump}, to(3)}, {{call, jump}, to(3)}, {exit}});
    simplify_exits(function, small_machine());
    CHECK(count(function, Kind::Return, 1) == 1);
    CHECK(count(function, Kind::Return, 2) == 0);
}

TEST_CASE("the peephole optimiser removes a reload only of what a register still holds") {
    const auto reloads = [](const Instruction& between) {
        const Block block{{input(r1), input(r2), spill(r1), between, reload(r1), return_r1}};
        return count(after(optimise_peepholes, function_of({block})), Kind::Reload);
    };
    CHECK(reloads(output(r2)) == 0);
    CHECK(reloads(input(r1)) == 1);
    CHECK(reloads(timer) == 1);
    CHECK(reloads(spill(saved)) == 0); // it becomes a move from that register
}

TEST_CASE("the peephole optimiser keeps a reload that one path needs") {
    const Function function = function_of({{{input(r1), spill(r1), branch}, to(1, 2)},
                                           {{input(r1), jump}, to(3)},
                                           {{jump}, to(3)},
                                           {{reload(r1), return_r1}}});
    CHECK(count(after(optimise_peepholes, function), Kind::Reload, 3) == 1);
}

TEST_CASE("the peephole optimiser removes a move only if its source is then dead") {
    const auto moves = [](Register wanted) {
        const Block block{{compute(r2, saved), copy(r1, r2), output(saved), output(wanted), return_r1}};
        return count(after(optimise_peepholes, function_of({block})), Kind::Move);
    };
    CHECK(moves(r1) == 0);
    CHECK(moves(r2) == 1);
}

TEST_CASE("the peephole optimiser loads a constant before its loop only into a dead register") {
    const auto constants_in_loop = [](Register read_first) {
        Function function = loop_of({output(read_first), constant(r2), output(r2)});
        function.blocks[entry_block].code = {input(r1), input(r2), jump};
        return count(after(optimise_peepholes, function), Kind::Constant, 1);
    };
    CHECK(constants_in_loop(r1) == 0);
    CHECK(constants_in_loop(r2) == 1);
}

TEST_CASE("a spill goes to a float register only if it fits and the register is free") {
    const auto reloads = [](const std::vector<Instruction>& code) {
        Function function = function_of({{code}});
        spill_to_float_registers(function, small_machine());
        return count(function, Kind::Reload);
    };
    CHECK(reloads({spill(r1), reload(r1), leave}) == 0);
    CHECK(reloads({spill(r1), call, reload(r1), leave}) == 1);
    CHECK(reloads({spill(r1), reload(r1), spill(r1, ir::Type::Ptr), reload(r1, ir::Type::Ptr), leave}) == 2);
}

TEST_CASE("shrink-wrapping gives a prologue to each path that needs one, and to no other") {
    const auto prologues = [](const Block& other_path) {
        Function function = function_of({{{branch}, to(1, 2)}, {{input(saved), jump}, to(3)}, other_path, {{leave}}});
        insert_frame_code(function, small_machine(), true);
        CHECK(count(function, Kind::Leave, 3) == 1);
        return std::vector{count(function, Kind::Enter, 0), count(function, Kind::Enter, 1),
                           count(function, Kind::Enter, 2)};
    };
    CHECK(prologues({{leave}}) == std::vector<std::ptrdiff_t>{0, 1, 0});
    CHECK(prologues({{jump}, to(3)}) == std::vector<std::ptrdiff_t>{0, 1, 1});
}

} // namespace
} // namespace quadc::codegen
