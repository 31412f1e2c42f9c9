// A loop suits vectors if it counts by ones, walks over neighbouring elements, and hands nothing to its next iteration
// but induction variables and what look like integer sums, minima and maxima.
#include "opt/loops/analysis/vector_fit.h"

#include "opt/loops/analysis/accesses.h"
#include "opt/loops/analysis/trip_count.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <set>
#include <vector>

namespace quadc::opt {
namespace {

bool needs_scalars(const Quad& quad) {
    const bool divides_by_variable =
        (quad.op == Op::Div || quad.op == Op::Rem) && quad.type == Type::I32 && !quad.arg2.is_int();
    return divides_by_variable || quad.op == Op::Call || quad.op == Op::FloatToInt || quad.type == Type::I8;
}

/// In elements.
std::optional<std::int32_t> stride_of(Evolution& evolution, const Access& access) {
    const InductionVariable* pointer = evolution.induction_variable(access.place.base);
    const std::optional<Polynomial> of_index = evolution.step_of(access.place.index);
    if (!of_index || (pointer == nullptr && !evolution.is_invariant(access.place.base))) {
        return std::nullopt;
    }
    const Polynomial step = pointer != nullptr ? *of_index + pointer->step : *of_index;
    return step.is_constant() ? std::optional(step.offset()) : std::nullopt;
}

bool walks_over_neighbours(Evolution& evolution) {
    constexpr int widest_batch = 8;
    const std::vector<Access> accesses = find_accesses(evolution).value_or(std::vector<Access>());
    std::set<std::int32_t> strides;
    for (const Access& access : accesses) {
        const std::optional<std::int32_t> stride = stride_of(evolution, access);
        if (!stride || *stride < -1 || *stride > 1 || (*stride == 0 && access.is_store())) {
            return false;
        }
        const auto comes_back_soon = [&](const Access& earlier) {
            const std::int64_t ahead = (std::int64_t{access.offset()} - earlier.offset()) * *stride;
            return &earlier < &access && (earlier.is_store() || access.is_store()) &&
                   earlier.unfolded.is_beside(access.unfolded) && ahead > 0 && ahead < widest_batch;
        };
        if (std::ranges::any_of(accesses, comes_back_soon)) {
            return false;
        }
        strides.insert(*stride);
    }
    return strides.contains(1) != strides.contains(-1);
}

/// Whether the phi's values are only added to, or else only compared, and chosen among.
bool looks_like_reduction(const Function& function, const Loop& loop, const Quad& phi) {
    std::set<Operand> partial{phi.result};
    bool is_added = false;
    bool is_compared = false;
    const auto misuses = [&](const Quad& quad) {
        int uses = 0;
        ir::for_each_use(function, quad, [&](Operand value) { uses += partial.contains(value) ? 1 : 0; });
        if (uses == 0) {
            return false;
        }
        if (quad.defined()) {
            partial.insert(quad.result);
        }
        const bool adds = quad.op == Op::Add || quad.op == Op::Sub;
        const bool compares = quad.op == Op::Compare || quad.op == Op::Branch;
        is_added |= adds;
        is_compared |= compares;
        return adds || compares ? uses > 1 : quad.op != Op::Select && quad.op != Op::Phi;
    };
    return phi.type == Type::I32 && !any_quad(function, loop, misuses) && is_added != is_compared &&
           partial.contains(input_from(function, phi, loop.latch));
}

} // namespace

bool suits_vectors(Context& context, const Loop& loop) {
    constexpr int greatest_size = 160;
    constexpr int fewest_trips = 16;
    const Function& function = context.function;
    if (!context.costs.vectorises_loops || !loop.is_innermost() || !leaves_only_at_latch(function, loop) ||
        size_of(function, loop) > greatest_size || any_quad(function, loop, needs_scalars)) {
        return false;
    }
    Evolution evolution(context, loop);
    const auto is_fit = [&](const Quad& phi) {
        const InductionVariable* variable = evolution.induction_variable(phi.result);
        return variable != nullptr ? variable->step.is_constant() : looks_like_reduction(function, loop, phi);
    };
    const std::optional<TripCount> count = TripCount::of(evolution);
    return count && count->stride() == 1 && count->max_trips() >= fewest_trips &&
           std::ranges::all_of(phis(function.blocks[loop.header]), is_fit) && walks_over_neighbours(evolution);
}

} // namespace quadc::opt
