// Strength reduction of remainders. In `sum = (sum + x) % m` and `i = (i + 1) % n` the dividend is seldom much greater
// than the divisor. Such a remainder first tries the cheap cases, and divides only if they all fail:
//
//     r = v <u m ? v : v <u 2m ? v - m : v >u -m ? v : v % m
//
// The first of these tests is hard to predict if the sum has two large terms. Where mispredictions are costly, such a
// sum first gets `v = v >= m ? v - m : v` without a branch, and then almost always passes the first test.
//
// The rewrite is legal when the target has unsigned comparisons. It is right for every v and m, because a divisor that
// is not positive fails all three tests, and a division by zero stays where it was. Subtracting a positive m from a v
// that is at least m keeps the remainder. The guess at the size of v decides only whether it pays.
#include "opt/edit/builder.h"
#include "opt/loops/analysis/shape.h"
#include "opt/loops/edit/copies.h"
#include "opt/passes.h"

#include <cmath>

namespace quadc::opt {
namespace {

/// Whether the value seems to be a remainder by the same divisor, at least on some path.
bool seems_residue(Context& context, Operand value, Operand divisor, int depth) {
    const Quad quad = context.definitions().of(value);
    if (quad.op == Op::Phi && depth > 0) {
        const std::span<const PhiInput> inputs = context.function.phi_inputs(quad);
        return std::ranges::any_of(inputs.last(std::min<std::size_t>(inputs.size(), 4)), [&](const PhiInput& input) {
            return seems_residue(context, input.value, divisor, depth - 1);
        });
    }
    return quad.op == Op::Rem && quad.arg2 == divisor;
}

/// The chance that a value of this magnitude or less is below the divisor. Programs use small numbers far more often
/// than large ones, so each length in bits that a number may have is taken to be equally likely.
double chance_below(std::int64_t magnitude, Operand divisor) {
    const double length = std::log2(magnitude + 1);
    if (divisor.is_int()) {
        return magnitude <= divisor.int_value() ? 1 : std::log2(divisor.int_value()) / length;
    }
    return 1 - length / 2 / std::log2(INT32_MAX);
}

/// A guess at the chance that the tests make the division unnecessary.
double chance_of_success(Context& context, const Quad& remainder, BlockId block) {
    const Operand divisor = remainder.arg2;
    const Linear sum = Linear::of(remainder.arg1, context.definitions());
    double chance = divisor.is_int() && sum.offset > divisor.int_value() ? 0 : 1;
    bool has_residue = false;
    bool subtracts = false;
    for (const Term& term : sum.terms()) {
        // The tests reach only to twice the divisor.
        if (std::abs(std::int64_t{term.factor}) > 2 || context.definitions().of(term.temp).op == Op::Mul) {
            return 0;
        }
        if (seems_residue(context, term.temp, divisor, 3)) {
            has_residue = true;
        } else {
            chance *= chance_below(context.ranges().at(term.temp, block).magnitude(), divisor);
        }
        subtracts |= term.factor < 0;
    }
    // A program that subtracts usually adds the divisor too, to keep the dividend from being negative.
    if (subtracts ? sum.offset <= 0 && divisor.is_int() : sum.offset < 0) {
        return 0;
    }
    const Op last_operation = context.definitions().of(remainder.arg1).op;
    if (has_residue && (last_operation == Op::Add || last_operation == Op::Sub)) {
        return chance;
    }
    // Nothing suggests that the dividend is small. The tests accept 3m of the 2^32 values that it may have.
    return divisor.is_int() ? 3.0 * divisor.int_value() / UINT32_MAX : 0;
}

/// Whether the expected cost with the tests is less than that of the division alone.
bool is_worth_testing(Context& context, const Quad& quad, BlockId block) {
    if (quad.op != Op::Rem || (quad.arg2.is_int() && quad.arg2.int_value() <= 2)) {
        return false;
    }
    const int test = context.costs.branch + context.costs.ordered_branch;
    const int division = cost_of(quad, context.costs);
    const int first_case = test + 1;                                      // with a copy
    const int second_case = first_case + test + 1 + context.costs.branch; // with a subtraction and a jump
    if (second_case >= division) {
        return false;
    }
    const double chance = chance_of_success(context, quad, block);
    return chance * first_case + (1 - chance) * (3 * test + division) < division;
}

struct ModularSum {
    BlockId block;
    std::size_t index;
    bool subtracts_first; ///< whether the subtraction is chosen without a branch
};

/// A counter that adds a small constant seldom reaches the divisor.
bool often_reaches_divisor(Context& context, const Quad& remainder) {
    constexpr std::int32_t small_step = 16;
    const Linear sum = Linear::of(remainder.arg1, context.definitions());
    return sum.terms().size() != 1 || sum.terms().front().factor != 1 || sum.offset > small_step;
}

/// Adds the test `v <u 2m` and the subtraction, and returns the block that has the test.
BlockId add_second_case(Function& function, const Quad& remainder, Operand limit, BlockId otherwise, BlockId join) {
    const BlockId subtract = add_jump_block(function, join, remainder.position);
    const BlockId test = add_jump_block(function, otherwise, remainder.position);
    Builder builder(function, remainder.position);

    // Past 2^31, twice the limit would take in negative values, so it stops there.
    const Operand twice = builder.add(limit, limit);
    const Operand excess =
        builder.make(Op::And, twice, builder.shift(Op::ShrLogical, builder.shift(Op::Shr, twice, 31), 1));
    const Operand second_limit = builder.subtract(twice, excess);
    builder.place_at_end(test);
    set_branch(function.blocks[test], Relation::Below, Type::I32, remainder.arg1, second_limit, {subtract, otherwise});
    builder.assign(remainder.defined(), builder.subtract(remainder.arg1, remainder.arg2));
    builder.place_at_end(subtract);
    return test;
}

void test_before_dividing(Function& function, const ModularSum& sum) {
    const auto [block, index, subtracts_first] = sum;
    const Quad remainder = function.blocks[block].quads[index];
    const Offset position = remainder.position;
    Operand value = remainder.arg1;
    const BlockId join = split_block(function, block, index + 1);
    const BlockId divide = split_block(function, block, index);
    const BlockId third_test = add_jump_block(function, divide, position);

    // A divisor that is not positive gets limits that no value passes.
    Builder builder(function, position);
    const Operand is_positive = builder.compare(Relation::Greater, remainder.arg2, constant(0));
    const Operand limit = builder.make(Op::And, remainder.arg2, builder.make(Op::Neg, is_positive));
    if (subtracts_first) {
        const Operand is_less = builder.compare(Relation::Less, value, remainder.arg2);
        value = builder.select(is_less, value, builder.subtract(value, limit));
        function.blocks[divide].quads.front().arg1 = value;
    }
    builder.assign(remainder.defined(), value);
    builder.place_at_end(block);
    const BlockId next = subtracts_first ? third_test : add_second_case(function, remainder, limit, third_test, join);
    set_branch(function.blocks[block], Relation::Below, Type::I32, value, limit, {join, next});

    const Operand negated = builder.make(Op::Neg, limit);
    const Operand third_limit = builder.make(Op::Or, negated, builder.add(is_positive, constant(-1)));
    builder.place_at_end(third_test);
    set_branch(function.blocks[third_test], Relation::Above, Type::I32, value, third_limit, {join, divide});
}

} // namespace

Change shorten_modular_sums(Context& context) {
    Function& function = context.function;
    std::vector<ModularSum> chosen;
    const bool is_recursive = context.program.call_graph.is_recursive(context.id);
    for (const BlockId block : function.blocks.ids()) {
        if (!context.costs.has_bit_operations || (!is_recursive && context.flow().depth(block) == 0)) {
            continue;
        }
        // From the end, so that splitting the block leaves the earlier ones where they are.
        for (std::size_t index = function.blocks[block].quads.size(); index-- > 0;) {
            const Quad& quad = function.blocks[block].quads[index];
            if (is_worth_testing(context, quad, block) && context.program.may_grow(5)) {
                context.program.remark(quad.position, "remainder computed by a subtraction when the sum is small");
                chosen.push_back(
                    {block, index, context.costs.misprediction > 0 && often_reaches_divisor(context, quad)});
            }
        }
    }
    for (const ModularSum& sum : chosen) {
        test_before_dividing(function, sum);
    }
    return change_if(!chosen.empty(), Change::Flow);
}

} // namespace quadc::opt
