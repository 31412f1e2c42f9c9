// Which chains of tests become jump tables, and how the shared stages treat a block with a table.
#include "codegen/jump_tables.h"

#include "catch.h"
#include "codegen/flow.h"
#include "codegen/layout.h"
#include "quads.h"

#include <fmt/format.h>

namespace quadc::codegen {
namespace {

/// Tests of a variable against `count` constants, which all lead to L1.
std::string tests_of(std::string_view variable, std::int64_t first, int count, std::int64_t step = 1) {
    std::string tests;
    for (int rank = 0; rank < count; ++rank) {
        tests += fmt::format("(j==, {}, {}, L1)\n", variable, first + rank * step);
    }
    return tests;
}

std::vector<JumpTable> tables_for(const std::string& chain, const ir::Costs& costs = {}) {
    const ir::Module module = testing::read_quads("function i32 @f(i32 x, i32 y, i32 z) {\n" + chain +
                                                  "(ret, z, _, _)\nL1: (ret, y, _, _)\n}\n");
    return plan_jump_tables(module.functions[module.find_defined("f")], costs);
}

/// The sizes of the tables for twelve tests, those quadruples, and twelve more tests.
std::vector<int> sizes_around(const std::string& between, const std::string& before = "") {
    std::vector<int> sizes;
    const std::string quads = before + tests_of("x", 0, 12) + between + tests_of("x", 12, 12);
    for (const JumpTable& table : tables_for(quads)) {
        sizes.push_back(table.size());
    }
    return sizes;
}

TEST_CASE("a dense chain becomes one table, whatever the order of its constants") {
    const std::vector<JumpTable> tables = tables_for(tests_of("x", 20, 16, -2));
    REQUIRE(tables.size() == 1);
    CHECK(tables[0].least() == -10);
    CHECK(tables[0].size() == 31);
    CHECK(tables[0].cases.front().rank == 15);
}

TEST_CASE("a short or sparse chain keeps its tests") {
    CHECK(tables_for(tests_of("x", 0, 4)).empty());
    CHECK(tables_for(tests_of("x", 0, 40, 10)).empty());
}

TEST_CASE("the target's costs decide whether there is a table") {
    CHECK(tables_for(tests_of("x", 0, 4), {.table_jump = 2}).size() == 1);
    CHECK(tables_for(tests_of("x", 0, 2), {.table_jump = 0}).empty());
    CHECK(tables_for(tests_of("x", 0, 40), {.table_jump = 100}).empty());
    CHECK(tables_for(tests_of("x", 0, 40, 3)).size() == 1);
    CHECK(tables_for(tests_of("x", 0, 40, 3), {.is_cramped = true}).empty());
}

TEST_CASE("the least and the greatest integers are not neighbours") {
    const std::vector<JumpTable> tables = tables_for(tests_of("x", INT32_MAX, 12, -1) + tests_of("x", INT32_MIN, 12));
    REQUIRE(tables.size() == 2);
    CHECK(tables[0].least() == INT32_MIN);
    CHECK(tables[1].size() == 12);
}

TEST_CASE("a case repeats the last copy to each temporary before its test") {
    const std::vector<JumpTable> tables =
        tables_for(tests_of("x", 0, 6) + "(=, 1, _, y) (=, x, _, z) (=, 2, _, y)" + tests_of("x", 6, 6));
    REQUIRE(tables.size() == 1);
    CHECK(tables[0].cases[5].copies.empty());
    const BlockId block = tables[0].cases[6].test;
    CHECK(tables[0].cases[11].copies == std::vector<Origin>{{block, 2}, {block, 1}});
}

TEST_CASE("a chain ends at anything that a table could not skip") {
    const std::vector<int> two_tables{12, 12};
    CHECK(sizes_around("(=, 1, _, y)") == std::vector{24});
    CHECK(sizes_around("(+, y, 1, y)") == two_tables);
    CHECK(sizes_around("(=, y, _, x)") == two_tables);
    CHECK(sizes_around("(=, y, _, z) (=, 1, _, y)") == two_tables);
    CHECK(sizes_around("(=, 1, _, y) (=, y, _, z)") == two_tables);
    CHECK(sizes_around("(j==, y, 100, L1)") == two_tables);
    CHECK(sizes_around("(j<, x, 15, L1)") == two_tables);
    CHECK(sizes_around("(j==, x, 11, L1)") == std::vector{12, 13});
    CHECK(sizes_around("L2: ", "(j<, y, 0, L2)") == two_tables);
}

/// The entry block has a table that leads to blocks 1, 2, 1 and 3. Block 2 only jumps to block 1.
Function function_with_table() {
    Function function;
    const Instruction exit{.kind = Kind::Return};
    for (const Block& block :
         {Block{.code = {{.kind = Kind::TableJump}}, .table = {BlockId(1), BlockId(2), BlockId(1), BlockId(3)}},
          Block{{exit}}, Block{{{.kind = Kind::Jump}}, {BlockId(1)}}, Block{{exit}}}) {
        function.order.push_back(function.blocks.add(block));
    }
    return function;
}

TEST_CASE("the entries with one target share the block that splits their critical edge") {
    Function function = function_with_table();
    split_critical_edges(function);
    CHECK(function.blocks[entry_block].table == std::vector{BlockId(4), BlockId(2), BlockId(4), BlockId(3)});
    const Flow flow(function);
    CHECK(flow.predecessors(BlockId(4)).size() == 1);
    CHECK(function.blocks[BlockId(4)].frequency == 0.5F);
}

TEST_CASE("a table's entries bypass empty blocks") {
    Function function = function_with_table();
    lay_out_blocks(function);
    CHECK(function.blocks[entry_block].table == std::vector{BlockId(1), BlockId(1), BlockId(1), BlockId(3)});
    CHECK(function.order == std::vector{BlockId(0), BlockId(1), BlockId(3)});
}

} // namespace
} // namespace quadc::codegen
