// Jump tables (Dragon book, section 6.8). Quadruples have no multiway jump: a `switch`, like a row of `else if`, is a
// chain of blocks that compare one value with constants. This file finds such chains, and in each the groups of
// constants that are dense enough, and many enough, for a table to cost less than their tests.
//
// The first test of a group becomes a bounds check that leads to the table, and its other tests become jumps to the
// next block. What is left of the chain serves every value that the table lacks, so it may hold other tables too.
// SSA destruction leaves copies between the tests. A case repeats those that come before its test.
//
// The rewrite is legal when each test compares the same i32 temporary for equality with a constant of its own, and has
// two different targets; when each block after the first is reached only from the one before, and holds only copies
// and a test or a jump; and when no copy assigns the tested value, or a temporary that any of the copies reads. Then
// at most one test can succeed, and only the last copy to each temporary counts, however often it runs. The index
// `value - least` wraps, so it is below the table's size, without sign, exactly when the value is in the table's range.
// Costs and density only choose the groups.
#pragma once

#include "codegen/machine.h"
#include "ir/costs.h"

namespace quadc::codegen {

/// One test of a chain.
struct Case {
    std::int32_t constant = 0;
    std::size_t rank = 0; ///< how many tests of the chain come before it
    BlockId test{};
    BlockId if_equal{};
    BlockId if_different{};
    std::vector<Origin> copies{}; ///< that must have run when the chain is left for `if_equal`
};

struct JumpTable {
    ir::Operand value;
    std::vector<Case> cases; ///< at least three, with their constants in rising order

    std::int32_t least() const { return cases.front().constant; }
    std::int32_t size() const { return cases.back().constant - least() + 1; }
};

/// The tables that are legal and worth making in a function without phis. No test belongs to two of them.
std::vector<JumpTable> plan_jump_tables(const ir::Function& function, const ir::Costs& costs);

} // namespace quadc::codegen
