// Partial unrolling: a counted loop does several iterations for each test of its counter, and the old loop does those
// that are left over. The steps of counters and pointers then fold into one for each batch, and into offsets.
#include "opt/loops/edit/prefix.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

constexpr int max_batch_size = 200;

/// What an iteration spends on going round: the test, the counters' steps, and copies from one phi to another.
int overhead_of(Evolution& evolution) {
    Context& context = evolution.context;
    int overhead = context.costs.branch;
    for (const Counter& counter : evolution.counters()) {
        overhead += counter.step.is_constant() ? 1 : 0;
    }
    for (const Operand next : next_values(context.function, evolution.loop)) {
        const bool is_copied =
            context.definitions().of(next).op == Op::Phi && context.definitions().block(next) == evolution.loop.header;
        overhead += is_copied ? 1 : 0;
    }
    return overhead;
}

/// Doubles the factor while that still saves a share of the cost that is worth the space.
int choose_factor(Evolution& evolution, const TripCount& count, int size) {
    constexpr double least_share = 0.025;
    const double cost = iteration_cost(evolution.context, evolution.loop);
    const double overhead = overhead_of(evolution);
    const auto trips = count.constant_trips();
    const int greatest = trips ? 16 : 8;
    int factor = 1;
    while (factor < greatest && 2 * factor * size <= max_batch_size &&
           overhead / (2 * factor) >= least_share * (cost - overhead + overhead / factor)) {
        factor *= 2;
    }
    // Unless the count is known, the loop must be able to run long enough to repay the test for a batch.
    const std::int64_t most = factor > 1 ? count.max_trips() : 0;
    while (factor > 1 && factor * (trips ? 2 : 4) > most) {
        factor /= 2;
    }
    for (int divisor = factor; trips && 2 * divisor > factor && divisor > 1; --divisor) {
        if (*trips % divisor == 0) {
            return divisor;
        }
    }
    return factor;
}

struct Unrolling {
    int factor;
    Prefix batches;
};

std::optional<Unrolling> plan_unrolling(Context& context, const Loop& loop) {
    Function& function = context.function;
    if (!loop.is_innermost() || has_calls(function, loop)) {
        return std::nullopt;
    }
    const int size = size_of(function, loop);
    if (2 * size > max_batch_size) {
        return std::nullopt;
    }
    Evolution evolution(context, loop);
    const auto count = TripCount::of(evolution);
    const Offset position = position_of(function, loop);
    if (!count) {
        context.program.missed(position, "loop not unrolled: its iterations cannot be counted beforehand");
        return std::nullopt;
    }
    const int factor = choose_factor(evolution, *count, size);
    if (factor == 1 || !context.program.may_grow(factor * size)) {
        context.program.missed(position, "loop not unrolled: it would gain too little for its size");
        return std::nullopt;
    }
    context.program.remark(position, "loop unrolled {} times", factor);
    return Unrolling{factor, whole_batches(*count, factor)};
}

void unroll_as_planned(Function& function, const Unrolling& plan) {
    const Loop& loop = plan.batches.loop;
    const std::vector<BlockCopies> copies = chain_copies(function, loop, plan.factor);
    for (std::size_t index = 0; index + 1 < copies.size(); ++index) {
        set_jump(function.blocks[copies[index][loop.latch]], copies[index + 1][loop.header]);
    }
    const Edge back{copies.back()[loop.latch], copies.front()[loop.header]};
    add_inputs(function, back, next_values(function, loop));
    connect_prefix(function, plan.batches, back);
}

} // namespace

Change unroll_loops(Context& context) {
    std::vector<Unrolling> plans;
    for (const Loop& loop : context.flow().loops()) {
        if (auto plan = plan_unrolling(context, loop)) {
            plans.push_back(std::move(*plan));
        }
    }
    for (const Unrolling& plan : plans) {
        unroll_as_planned(context.function, plan);
    }
    return change_if(!plans.empty(), Change::Flow);
}

} // namespace quadc::opt
