// Range-test merging. `x >= 0 && x < n` becomes the one unsigned test `x <u max(n, 0)`, because a negative x looks very
// large without its sign. With constant bounds, `x >= 48 && x <= 57` becomes `x - 48 <u 10`.
//
// The rewrite is legal when both tests are signed, and go to the same block when they fail, with the same inputs for
// its phis. Only tests that fail in that same way may lie between them, so the order of all these tests has no effect.
// A variable upper bound needs the form `0 <= x < n` or `1 <= x <= n`, in which the size of the range is n itself.
#include "opt/edit/blocks.h"
#include "opt/edit/builder.h"
#include "opt/passes.h"

#include <optional>

namespace quadc::opt {
namespace {

/// What must hold for control to pass a block, and not go to the block where the tests fail.
struct PassingTest {
    BlockId block;
    BlockId next;
    Operand value;
    Relation relation;
    Operand bound;

    bool is_lower() const { return relation == Relation::Greater || relation == Relation::GreaterOrEqual; }
    bool is_upper() const { return relation == Relation::Less || relation == Relation::LessOrEqual; }
};

/// The values from `least` on.
struct TestedRange {
    std::int64_t least;
    Operand size; ///< may be negative, if it is not a constant
};

class RangeTestMerger {
public:
    RangeTestMerger(Context& context, BlockId first, BlockId failure)
        : context_(context), function_(context.function), first_(first), failure_(failure) {}

    bool merge() {
        constexpr int max_distance = 6;
        const PassingTest first = test_of(first_);
        BlockId next = first.next;
        for (int distance = 0; distance < max_distance && is_bare(next); ++distance) {
            if (function_.blocks[next].successor_count() == 1) {
                next = function_.blocks[next].targets[0]; // its test has been merged already
                continue;
            }
            if (!fails_alike(next)) {
                break;
            }
            const PassingTest second = test_of(next);
            if (const auto range = first.is_lower() ? range_of(first, second) : range_of(second, first)) {
                replace(first, second, *range);
                return true;
            }
            next = second.next;
        }
        return false;
    }

private:
    PassingTest test_of(BlockId id) const {
        const Block& block = function_.blocks[id];
        const Quad& branch = block.terminator();
        const bool passes_if_true = block.targets[1] == failure_;
        return {id, block.targets[passes_if_true ? 0 : 1], branch.arg1,
                passes_if_true ? branch.relation : ir::negated(branch.relation), branch.arg2};
    }

    bool is_bare(BlockId id) const {
        return context_.flow().predecessors(id).size() == 1 && function_.blocks[id].quads.size() == 1;
    }

    /// Whether the block ends with a test that fails as the first one does.
    bool fails_alike(BlockId id) const {
        const Block& block = function_.blocks[id];
        const auto agrees = [&](const Quad& phi) {
            return input_from(function_, phi, id) == input_from(function_, phi, first_);
        };
        return block.terminator().op == Op::Branch && block.terminator().type == Type::I32 &&
               std::ranges::count(block.targets, failure_) == 1 &&
               std::ranges::all_of(phis(function_.blocks[failure_]), agrees);
    }

    std::optional<TestedRange> range_of(const PassingTest& lower, const PassingTest& upper) const {
        if (!lower.is_lower() || !upper.is_upper() || lower.value != upper.value || !lower.bound.is_int()) {
            return std::nullopt;
        }
        const std::int64_t least =
            std::int64_t{lower.bound.int_value()} + (lower.relation == Relation::Greater ? 1 : 0);
        const int includes_bound = upper.relation == Relation::LessOrEqual ? 1 : 0;
        if (upper.bound.is_int()) {
            const std::int64_t size = std::int64_t{upper.bound.int_value()} + includes_bound - least;
            return size > 0 && size <= INT32_MAX ? std::optional(TestedRange{least, constant(size)}) : std::nullopt;
        }
        // It pays to compute max(n, 0) only if that can be done outside the loop.
        const LoopId loop = context_.flow().loop_of(first_);
        const bool is_invariant =
            loop && !context_.flow().loops()[loop].contains(context_.definitions().block(upper.bound));
        return is_invariant && least == includes_bound ? std::optional(TestedRange{least, upper.bound}) : std::nullopt;
    }

    void replace(const PassingTest& first, const PassingTest& second, const TestedRange& range) {
        const Offset position = function_.blocks[first_].terminator().position;
        context_.program.remark(position, "tested both bounds of this range with one comparison");
        Builder builder(function_, position);
        const Operand is_positive = builder.compare(Relation::Greater, range.size, constant(0));
        const Operand limit = builder.make(Op::And, range.size, builder.make(Op::Neg, is_positive));
        const Operand offset = builder.add(first.value, constant(-range.least));
        builder.place_at_end(first_);
        set_branch(function_.blocks[first_], Relation::Below, Type::I32, offset, limit, {first.next, failure_});
        set_jump(function_.blocks[second.block], second.next);
    }

    Context& context_;
    Function& function_;
    const BlockId first_;
    const BlockId failure_;
};

} // namespace

Change merge_range_tests(Context& context) {
    if (!context.costs.has_bit_operations || !context.flow().is_reducible()) {
        return Change::None;
    }
    bool has_changed = false;
    context.definitions(); // made before anything changes
    for (const BlockId id : context.function.blocks.ids()) {
        const Block& block = context.function.blocks[id];
        if (block.terminator().op == Op::Branch && block.terminator().type == Type::I32) {
            const auto [one, other] = block.targets;
            has_changed |= RangeTestMerger(context, id, one).merge() || RangeTestMerger(context, id, other).merge();
        }
    }
    return change_if(has_changed, Change::Flow);
}

} // namespace quadc::opt
