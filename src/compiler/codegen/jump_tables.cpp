// Finds the chains of tests, divides them into tables, and puts the tables into the machine code. Each block joins at
// most one chain, so only the sorting of the constants takes more than linear time.
#include "codegen/jump_tables.h"

#include "codegen/selector.h"
#include "ir/flow_graph.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace quadc::codegen {
namespace {

/// A block with fewer successors would be taken for a jump or a branch.
constexpr std::int64_t fewest_cases = 3;

/// The limit on a table's holes.
constexpr std::int64_t most_entries_per_case = 4;

/// Every case may repeat the copies, so a chain ends where they would assign more temporaries than this.
constexpr std::size_t most_repeated_copies = 4;

struct EqualityTest {
    ir::Operand value;
    Case taken;
};

/// The test that ends a block, if it compares a temporary with a constant for equality.
std::optional<EqualityTest> equality_test_of(const ir::Function& function, BlockId id) {
    const ir::Block& block = function.blocks[id];
    const ir::Quad& branch = block.quads.back();
    const bool is_equal = branch.relation == ir::Relation::Equal;
    if (branch.op != ir::Op::Branch || branch.type != ir::Type::I32 || block.targets[0] == block.targets[1] ||
        (!is_equal && branch.relation != ir::Relation::NotEqual)) {
        return std::nullopt;
    }
    const ir::Operand value = branch.arg1.is_int() ? branch.arg2 : branch.arg1;
    const ir::Operand constant = branch.arg1.is_int() ? branch.arg1 : branch.arg2;
    if (!value.is_temp() || !constant.is_int()) {
        return std::nullopt;
    }
    return EqualityTest{value,
                        {.constant = constant.int_value(),
                         .test = id,
                         .if_equal = block.targets[is_equal ? 0 : 1],
                         .if_different = block.targets[is_equal ? 1 : 0]}};
}

/// A chain of tests, which grows by one block at a time.
class TestChain {
public:
    TestChain(const ir::Function& function, const EqualityTest& first, std::size_t most_copies)
        : function_(function), value_(first.value), most_copies_(most_copies), read_{first.value} {
        add_case(first.taken);
    }

    /// Where the chain goes if no test succeeds.
    BlockId next() const { return next_; }

    /// Takes in the next block. If that is not legal, the chain is complete.
    bool extend() {
        const ir::Block& block = function_.blocks[next_];
        for (std::uint32_t index = 0; index + 1 < block.quads.size(); ++index) {
            if (!add_copy(block.quads[index], {next_, index})) {
                return false;
            }
        }
        if (block.quads.back().op == ir::Op::Jump) {
            next_ = block.targets[0];
            return true;
        }
        const std::optional<EqualityTest> test = equality_test_of(function_, next_);
        if (!test || test->value != value_ || cases_.contains(test->taken.constant)) {
            return false;
        }
        add_case(test->taken);
        return true;
    }

    const std::map<std::int32_t, Case>& cases() const { return cases_; }

private:
    bool add_copy(const ir::Quad& quad, Origin origin) {
        if (quad.op != ir::Op::Copy) {
            return false;
        }
        read_.insert(quad.arg1);
        last_copies_[quad.result] = origin;
        return !read_.contains(quad.result) && !last_copies_.contains(quad.arg1) && last_copies_.size() <= most_copies_;
    }

    void add_case(Case added) {
        added.rank = cases_.size();
        for (const auto& [assigned, origin] : last_copies_) {
            added.copies.push_back(origin);
        }
        next_ = added.if_different;
        cases_[added.constant] = added;
    }

    const ir::Function& function_;
    const ir::Operand value_;
    const std::size_t most_copies_;
    std::set<ir::Operand> read_;                ///< by the tests and the copies
    std::map<ir::Operand, Origin> last_copies_; ///< to each temporary
    std::map<std::int32_t, Case> cases_;
    BlockId next_;
};

/// With all cases equally likely, a chain makes (cases + 1) / 2 tests on average. Where memory for code is scarce,
/// a cost is also a number of words, and the table must be no longer than the tests.
bool is_table_cheaper(std::int64_t cases, std::int64_t entries, const ir::Costs& costs) {
    const bool is_faster = (cases + 1) * costs.case_test > 2 * costs.table_jump;
    const bool is_small = entries + costs.table_jump < cases * costs.case_test;
    return cases >= fewest_cases && is_faster && (is_small || !costs.is_cramped);
}

/// Divides the constants into groups, greedily from the least: a group grows for as long as it stays dense.
void add_tables(ir::Operand value, const std::map<std::int32_t, Case>& cases, const ir::Costs& costs,
                std::vector<JumpTable>& tables) {
    for (auto next = cases.begin(); next != cases.end();) {
        const std::int64_t least = next->first;
        std::vector<Case> group;
        std::size_t worthwhile = 0;
        for (; next != cases.end(); ++next) {
            const std::int64_t entries = next->first - least + 1;
            const std::int64_t count = std::ssize(group) + 1;
            if (entries > most_entries_per_case * count) {
                break;
            }
            group.push_back(next->second);
            worthwhile = is_table_cheaper(count, entries, costs) ? group.size() : worthwhile;
        }
        if (worthwhile > 0) {
            group.resize(worthwhile);
            tables.push_back({value, std::move(group)});
        }
    }
}

} // namespace

std::vector<JumpTable> plan_jump_tables(const ir::Function& function, const ir::Costs& costs) {
    const graph::FlowGraph graph = ir::flow_graph_of(function);
    IdVector<BlockId, bool> is_in_chain(function.blocks.size());
    std::vector<JumpTable> tables;
    // In reverse postorder, a chain's first block comes before its others.
    for (const BlockId first : graph.reverse_postorder()) {
        const std::optional<EqualityTest> test = is_in_chain[first] ? std::nullopt : equality_test_of(function, first);
        if (!test) {
            continue;
        }
        TestChain chain(function, *test, costs.is_cramped ? 0 : most_repeated_copies);
        for (BlockId id = chain.next(); graph.predecessors(id).size() == 1 && chain.extend(); id = chain.next()) {
            is_in_chain[id] = true;
        }
        add_tables(test->value, chain.cases(), costs, tables);
    }
    return tables;
}

/// The instructions that served only the old tests are removed later, with all other unused ones.
void Selector::insert_jump_table(const JumpTable& table) {
    const Case& first = *std::ranges::min_element(table.cases, {}, &Case::rank);
    std::vector<BlockId> entries(table.size(), first.if_different);
    for (const Case& each : table.cases) {
        entries[each.constant - table.least()] = select_case_entry(each);
        Block& test = function_.blocks[each.test];
        test.code.back() = {.kind = Kind::Jump, .origin = test.code.back().origin};
        test.targets = {each.if_different};
    }

    const BlockId jump = add_block({.table = std::move(entries)});
    Block& check = function_.blocks[first.test];
    origin_ = check.code.back().origin;
    check.code.pop_back();
    const Register index = select_bounds_check(table.value, table.least(), table.size());
    std::ranges::copy(std::exchange(code_, {}), std::back_inserter(check.code));
    check.targets = {jump, first.if_different};

    select_table_jump(index, static_cast<std::int32_t>(jump.index()));
    function_.blocks[jump].code = std::exchange(code_, {});
}

/// The block to which the table sends a case.
BlockId Selector::select_case_entry(const Case& taken) {
    if (taken.copies.empty()) {
        return taken.if_equal;
    }
    for (const Origin origin : taken.copies) {
        origin_ = origin;
        const ir::Quad& copy = quads_->blocks[origin.block].quads[origin.index];
        assign(register_of(copy.result), copy.arg1);
    }
    emit(Kind::Jump);
    return add_block({std::exchange(code_, {}), {taken.if_equal}});
}

BlockId Selector::add_block(Block block) {
    return function_.order.emplace_back(function_.blocks.add(std::move(block)));
}

} // namespace quadc::codegen
