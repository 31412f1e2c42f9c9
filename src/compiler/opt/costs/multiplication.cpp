// Multiplication by a constant as shifts, additions and subtractions, where those cost no more than the multiplier.
// The search is Bernstein's: an even factor is a shift, and an odd one is a neighbour's product plus or minus the
// value, or a product by some 2^k + 1 or 2^k - 1.
#include "opt/costs/products.h"
#include "opt/passes.h"
#include "opt/rewriter.h"

namespace quadc::opt {
namespace {

/// Turns a partial product p of the value x into `p << shift`, combined by `op` with x or with p itself.
struct ProductStep {
    int shift;
    Op op = Op::Copy;
    bool reuses_partial = false;
};

/// Finds steps that multiply by a positive factor in at most `budget` operations, and appends them.
bool find_steps(std::int64_t factor, int budget, std::vector<ProductStep>& steps) {
    if (factor == 1 || budget <= 0) {
        return factor == 1 && budget >= 0;
    }
    const auto attempt = [&](std::int64_t smaller, ProductStep step) {
        const bool is_found = find_steps(smaller, budget - (step.op == Op::Copy ? 1 : 2), steps);
        if (is_found) {
            steps.push_back(step);
        }
        return is_found;
    };
    const auto zeros = [](std::int64_t value) { return std::countr_zero(static_cast<std::uint64_t>(value)); };
    if (factor % 2 == 0) {
        return attempt(factor >> zeros(factor), {zeros(factor)});
    }
    if (attempt((factor - 1) >> zeros(factor - 1), {zeros(factor - 1), Op::Add}) ||
        attempt((factor + 1) >> zeros(factor + 1), {zeros(factor + 1), Op::Sub})) {
        return true;
    }
    for (int shift = 1; budget >= 4 && std::int64_t{1} << shift < factor; ++shift) {
        for (const int sign : {1, -1}) {
            const std::int64_t part = (std::int64_t{1} << shift) + sign;
            if (part > 1 && factor % part == 0 && attempt(factor / part, {shift, sign > 0 ? Op::Add : Op::Sub, true})) {
                return true;
            }
        }
    }
    return false;
}

struct ProductPlan {
    int cost;
    std::vector<ProductStep> steps{}; ///< for the factor's magnitude; none if the multiplier is better
};

ProductPlan plan_product(std::int32_t factor, const ir::Costs& costs) {
    const int negation = factor < 0 ? 1 : 0;
    std::vector<ProductStep> steps;
    for (int cost = 1; costs.has_bit_operations && factor != 0 && cost <= costs.multiply; ++cost) {
        if (find_steps(std::abs(std::int64_t{factor}), cost - negation, steps)) {
            return {cost, steps};
        }
    }
    return {costs.multiply};
}

class MultiplicationLowerer : public Rewriter {
public:
    using Rewriter::Rewriter;

private:
    Operand improve(Quad& quad) override {
        if (quad.op != Op::Mul || quad.type != Type::I32 || !quad.arg2.is_int()) {
            return {};
        }
        const Operand value = quad.arg1;
        if (quad.arg2.is_int(2) && !context_.costs.has_bit_operations) {
            return add(value, value);
        }
        const ProductPlan plan = plan_product(quad.arg2.int_value(), context_.costs);
        if (plan.steps.empty()) {
            return {};
        }
        context_.program.remark(quad.position, "multiplied by {} without the multiplier", quad.arg2.int_value());
        Operand product = value;
        for (const ProductStep& step : plan.steps) {
            const Operand shifted = shift(Op::Shl, product, step.shift);
            product = step.op == Op::Copy ? shifted : make(step.op, shifted, step.reuses_partial ? product : value);
        }
        return quad.arg2.int_value() < 0 ? make(Op::Neg, product) : product;
    }
};

} // namespace

int product_cost(std::int32_t factor, const ir::Costs& costs) {
    return plan_product(factor, costs).cost;
}

Change lower_multiplications(Context& context) {
    return MultiplicationLowerer(context).sweep();
}

} // namespace quadc::opt
