// Bernstein's search ("Multiplication by integer constants", 1986), by iterative deepening. It undoes the last step in
// each possible way, until the factor that is left is 1.
#include "ir/multiply.h"

#include <bit>
#include <cstdlib>

namespace quadc::ir {
namespace {

/// Looks for at most `limit` steps that multiply by the factor. `steps` is empty before, and stays so on failure.
bool find_steps(std::int64_t factor, int limit, std::vector<MultiplyStep>& steps) {
    if (factor == 1 || factor == 0 || limit == 0) {
        return factor == 1;
    }
    constexpr int multiplicand = 0;
    const auto product = [&] { return static_cast<int>(steps.size()); };
    const auto starts_with = [&](std::int64_t simpler) { return find_steps(simpler, limit - 1, steps); };
    const auto finish = [&](MultiplyStep last) {
        steps.push_back(last);
        return true;
    };
    // This is tried first because a final negation often merges with the addition that uses the product.
    if (factor < 0 && starts_with(-factor)) {
        return finish({Op::Neg, product()});
    }
    if (const int zeros = std::countr_zero(static_cast<std::uint64_t>(factor)); zeros > 0) {
        return starts_with(factor >> zeros) && finish({Op::Shl, product(), zeros});
    }
    if (starts_with(factor - 1)) {
        return finish({Op::Add, product(), multiplicand});
    }
    if (starts_with(factor + 1)) {
        return finish({Op::Sub, product(), multiplicand});
    }
    if (factor < 0 && starts_with(1 - factor)) {
        return finish({Op::Sub, multiplicand, product()});
    }
    // A divisor of the form 2^k + 1 or 2^k - 1 takes two steps, and the odd quotient takes at least two more.
    for (int shift = 1; limit >= 4 && std::int64_t{1} << shift < std::abs(factor); ++shift) {
        for (const Op op : {Op::Add, Op::Sub}) {
            const std::int64_t divisor = (std::int64_t{1} << shift) + (op == Op::Add ? 1 : -1);
            if (divisor > 1 && factor % divisor == 0 && find_steps(factor / divisor, limit - 2, steps)) {
                steps.push_back({Op::Shl, product(), shift});
                return finish({op, product(), product() - 1});
            }
        }
    }
    return false;
}

} // namespace

std::vector<MultiplyStep> plan_multiplication(std::int32_t factor, const Costs& costs) {
    std::vector<MultiplyStep> steps;
    // A multiplication that overlaps other work is better than steps that take as long.
    const int most_steps = costs.multiply - (costs.overlaps_arithmetic ? 1 : 0);
    for (int limit = 1; costs.has_bit_operations && limit <= most_steps; ++limit) {
        if (find_steps(factor, limit, steps)) {
            break;
        }
    }
    return steps;
}

int product_cost(std::int32_t factor, const Costs& costs) {
    const std::vector<MultiplyStep> steps = plan_multiplication(factor, costs);
    return factor == 1 ? 1 : steps.empty() ? costs.multiply : static_cast<int>(steps.size());
}

} // namespace quadc::ir
