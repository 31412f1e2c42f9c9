// Block placement.
#include "codegen/layout.h"

#include "catch.h"

namespace quadc::codegen {
namespace {

constexpr Opcode store{"store", Kind::Effect};

/// Appends a block of so many instructions and a terminator, which its number of targets decides.
void add_block(Function& function, std::size_t length, std::array<BlockId, 2> targets, float frequency = 1) {
    std::vector<Instruction> code(length, {.kind = Kind::Effect, .opcode = &store});
    code.push_back({.kind = targets[1] ? Kind::Branch : targets[0] ? Kind::Jump : Kind::Return});
    function.order.push_back(function.blocks.add({code, targets, frequency}));
}

TEST_CASE("the more frequent arm of a branch falls through to the join") {
    Function function;
    add_block(function, 1, {BlockId(1), BlockId(2)});
    add_block(function, 1, {BlockId(3)}, 0.1F);
    add_block(function, 1, {BlockId(3)}, 0.9F);
    add_block(function, 20, {});
    lay_out_blocks(function);
    CHECK(function.order == std::vector{BlockId(0), BlockId(2), BlockId(3), BlockId(1)});
    CHECK(function.blocks[BlockId(1)].code.back().kind == Kind::Jump); // the join is too long to copy
    const Block& entry = function.blocks[entry_block];
    CHECK((entry.targets[0] == BlockId(1)) == (entry.code.back().relation == ir::Relation::Equal));
}

TEST_CASE("a short block is copied in place of a jump to it") {
    Function function;
    add_block(function, 1, {BlockId(1), BlockId(2)});
    add_block(function, 1, {BlockId(3)}, 0.1F);
    add_block(function, 1, {BlockId(3)}, 0.9F);
    add_block(function, 2, {});
    lay_out_blocks(function);
    CHECK(function.blocks[BlockId(1)].code.size() == 4);
    CHECK(function.blocks[BlockId(1)].code.back().kind == Kind::Return);
}

TEST_CASE("a cycle of empty blocks remains an endless loop") {
    Function function;
    add_block(function, 1, {BlockId(1)});
    add_block(function, 0, {BlockId(2)});
    add_block(function, 0, {BlockId(3)});
    add_block(function, 0, {BlockId(1)});
    lay_out_blocks(function);
    REQUIRE(function.order.size() == 2);
    CHECK(function.blocks[entry_block].targets[0] == function.order[1]);
    CHECK(function.blocks[function.order[1]].targets[0] == function.order[1]);
}

} // namespace
} // namespace quadc::codegen
