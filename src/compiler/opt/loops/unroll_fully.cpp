// Full loop unrolling: a loop that surely ends after a few iterations becomes that many copies of its body, in which
// the induction variables are constants. An estimate tells beforehand how much will fold away; the more does, the
// larger the result may be. One run unrolls one level of a nest, from the inside.
//
// The rewrite is legal when constant propagation, run for one iteration at a time, shows that the last copy cannot take
// the back edge. Only the branches that it has decided for an iteration are removed from that iteration's copy.
#include "opt/loops/analysis/unrolling_estimate.h"
#include "opt/loops/edit/copies.h"
#include "opt/loops/edit/plans.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

constexpr std::size_t max_unrolled_trips = 128;
constexpr int max_unrolled_size = 2400;

/// How large the unrolled code may be.
int size_limit(const Loop& loop, const UnrollingEstimate& estimate) {
    // Partial unrolling would save the counter's step and test as well, so those do not count.
    const int trips = static_cast<int>(estimate.iterations.size());
    const int gain = estimate.saved + estimate.local_places - 2 * trips;
    if (!loop.is_innermost()) {
        return gain >= 4 * trips && 3 * gain >= estimate.cost ? max_unrolled_size : 0;
    }
    if (3 * gain >= estimate.cost) {
        return max_unrolled_size;
    }
    return trips <= 8 || 10 * gain >= estimate.cost ? 400 : 160;
}

std::optional<UnrollingEstimate> plan_full_unrolling(Context& context, const Loop& loop) {
    constexpr int max_copied = 8000;
    const Function& function = context.function;
    const auto starts_constant = [&](const Quad& phi) {
        return input_from(function, phi, loop.preheader()).is_number();
    };
    if (std::ranges::none_of(phis(function.blocks[loop.header]), starts_constant)) {
        return std::nullopt;
    }
    const int size = size_of(function, loop);
    auto estimate = estimate_unrolling(
        context, loop, std::min<std::size_t>(max_unrolled_trips, max_copied / (size + 1) + 1), max_unrolled_size);
    if (!estimate) {
        return std::nullopt;
    }
    const std::size_t trips = estimate->iterations.size();
    const Offset position = position_of(function, loop);
    // Copies take time to clean up, even those that fold away.
    const auto growth =
        std::max<std::int64_t>(estimate->size - size, context.costs.is_cramped ? 0 : size * (trips - 1) / 4);
    if ((estimate->size > size && estimate->size > size_limit(loop, *estimate)) || !context.program.may_grow(growth)) {
        context.program.missed(position, "loop not fully unrolled: its {} iterations would take {} quadruples", trips,
                               estimate->size);
        return std::nullopt;
    }
    context.program.remark(position, "loop of {} iterations fully unrolled", trips);
    return estimate;
}

void unroll_as_estimated(Function& function, const Loop& loop, const UnrollingEstimate& estimate) {
    const std::vector<BlockCopies> copies = chain_copies(function, loop, static_cast<int>(estimate.iterations.size()));
    redirect(function, {loop.preheader(), loop.header}, copies.front()[loop.header]);
    for (std::size_t trip = 0; trip < copies.size(); ++trip) {
        for (const Edge edge : estimate.iterations[trip]) {
            Block& copy = function.blocks[copies[trip][edge.from]];
            set_jump(copy, copy.targets[function.blocks[edge.from].targets[0] == edge.to ? 0 : 1]);
        }
    }
}

} // namespace

Change unroll_fully(Context& context) {
    return plan_then_edit(context, InNest::Inner, plan_full_unrolling, unroll_as_estimated);
}

} // namespace quadc::opt
