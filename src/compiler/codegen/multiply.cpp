// Bernstein's search, by iterative deepening: undo the last step in each possible way until 1 is left.
#include "codegen/multiply.h"

#include <bit>

namespace quadc::codegen {
namespace {

bool find_steps(std::int64_t factor, int limit, std::vector<MultiplyStep>& steps) {
    if (factor == 1 || factor == 0 || limit == 0) {
        return factor == 1;
    }
    const auto ends_with = [&](MultiplyStep last, std::int64_t before) {
        const bool is_found = find_steps(before, limit - 1, steps);
        if (is_found) {
            steps.push_back(last);
        }
        return is_found;
    };
    using enum MultiplyStep::Action;
    if (const int zeros = std::countr_zero(static_cast<std::uint64_t>(factor)); zeros > 0) {
        return zeros < 32 && ends_with({Shift, zeros}, factor >> zeros);
    }
    return ends_with({Add}, factor - 1) || ends_with({Subtract}, factor + 1) || ends_with({SubtractFrom}, 1 - factor) ||
           ends_with({Negate}, -factor);
}

} // namespace

std::optional<std::vector<MultiplyStep>> plan_multiplication(std::int32_t factor, int limit) {
    std::vector<MultiplyStep> steps;
    for (int length = 0; length <= limit; ++length) {
        if (find_steps(factor, length, steps)) {
            return steps;
        }
    }
    return std::nullopt;
}

} // namespace quadc::codegen
