// Loop unrolling: a counted loop runs several iterations for each exit test, and the original loop runs those that are
// left over. The steps of induction variables then fold into one for each batch, and into offsets. A small loop that
// cannot be counted is unrolled with all its tests, if that saves copies between its variables. Where the processor
// overlaps operations, a batch also gives the instruction scheduler independent work. To that end, the stores of a
// batch may be delayed until after its loads.
//
// The rewrite is legal when every test that is dropped would have passed. The batches cover only values between the
// origin and the bound, which are compared at run time, so nothing is assumed about overflow. Other exits stay in each
// copy. A store moves to a later copy only under the conditions in analysis/store_delay.cpp.
#include "opt/loops/analysis/stalls.h"
#include "opt/loops/analysis/store_delay.h"
#include "opt/loops/edit/plans.h"
#include "opt/loops/edit/prefix.h"
#include "opt/passes.h"

#include <span>
#include <utility>
#include <vector>

namespace quadc::opt {
namespace {

constexpr int max_batch_size = 200;
constexpr int max_renaming_size = 24;

/// In `r = n % 10; n = n / 10` the remainder is made from the quotient, so the old `n` outlives the new one.
bool outlives_its_quotient(Context& context, const Loop& loop, const Quad& phi) {
    const auto quotient = context.definitions().with_constant(input_from(context.function, phi, loop.latch), Op::Div);
    if (!quotient || quotient->arg1 != phi.result ||
        (context.costs.has_bit_operations && exact_log2(quotient->arg2.int_value()) >= 0)) {
        return false;
    }
    return any_quad(context.function, loop, [&](const Quad& quad) {
        return quad.op == Op::Rem && quad.arg1 == phi.result && quad.arg2 == quotient->arg2;
    });
}

/// The phis that cost a copy, such as those that take their next value from another, as `a` does in `a = b; b = r`.
int copied_phis(Context& context, const Loop& loop) {
    const auto is_copied = [&](const Quad& phi) {
        const Operand next = input_from(context.function, phi, loop.latch);
        return (context.definitions().of(next).op == Op::Phi && context.definitions().block(next) == loop.header) ||
               outlives_its_quotient(context, loop, phi);
    };
    return static_cast<int>(std::ranges::count_if(phis(context.function.blocks[loop.header]), is_copied));
}

/// What an iteration spends on the loop itself: the test, the steps of induction variables, and copies.
int overhead_of(Evolution& evolution) {
    const auto steps = std::ranges::count_if(
        evolution.induction_variables(), [](const InductionVariable& variable) { return variable.step.is_constant(); });
    return evolution.context.costs.branch + static_cast<int>(steps) + copied_phis(evolution.context, evolution.loop);
}

/// Doubles the factor while that still saves a share of the cost that is worth the space.
int choose_factor(Evolution& evolution, const TripCount& count, int size) {
    constexpr double least_share = 0.025;
    const double cost = iteration_cost(evolution.context, evolution.loop);
    const double overhead = overhead_of(evolution);
    constexpr int most_for_stalls = 4;
    const double stalls = fillable_slots(evolution.context, evolution.loop);
    const auto trips = count.constant_trips();
    const int greatest = trips ? 16 : 8;
    int factor = 1;
    while (factor < greatest && 2 * factor * size <= max_batch_size &&
           overhead / (2 * factor) >= least_share * (cost - overhead + overhead / factor)) {
        factor *= 2;
    }
    while (factor < most_for_stalls && 2 * factor * size <= max_batch_size &&
           stalls / (2 * factor) >= 4 * least_share * size) {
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
    std::optional<Prefix> batches; ///< without which every copy keeps its test
    int delay = 1;                 ///< the stores of so many iterations come after all their loads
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
    if (const int copies = count ? 0 : copied_phis(context, loop);
        copies > 0 && (copies + 1) * size <= max_renaming_size) {
        context.program.remark(position, "loop unrolled with its tests, so that its variables need no copying");
        return Unrolling{copies + 1, std::nullopt};
    }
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
    const bool may_delay = context.costs.overlaps_arithmetic && loop.header == loop.latch;
    const std::optional<StoreDelay> delay = may_delay ? plan_store_delay(evolution, factor) : std::nullopt;
    Prefix batches = whole_batches(*count, factor);
    if (delay) {
        context.program.remark(position, "the loads of {} iterations come before their stores{}", delay->iterations,
                               delay->guards.empty() ? "" : ", if a test at run time shows that they do not overlap");
        batches.guards.insert(batches.guards.end(), delay->guards.begin(), delay->guards.end());
    }
    return Unrolling{factor, std::move(batches), delay ? delay->iterations : 1};
}

/// Moves the stores of each group of copies to the end of the group. Each keeps its operands in new temporaries.
void delay_stores(Function& function, BlockId body, std::span<const BlockCopies> copies, std::size_t group) {
    std::vector<Quad> stores;
    for (std::size_t index = 0; index < copies.size(); ++index) {
        Block& block = function.blocks[copies[index][body]];
        std::vector<Quad> kept;
        for (Quad quad : block.quads) {
            if (quad.op == Op::Store) {
                for (Operand* operand : {&quad.arg1, &quad.arg2, &quad.result}) {
                    if (operand->is_temp()) {
                        const Type type = function.type_of(*operand);
                        kept.push_back({Op::Copy, type, *operand, {}, function.add_temp(type), quad.position});
                        *operand = kept.back().result;
                    }
                }
            }
            (quad.op == Op::Store ? stores : kept).push_back(quad);
        }
        block.quads = std::move(kept);
        if ((index + 1) % group == 0 || index + 1 == copies.size()) {
            insert_before_terminator(block, std::exchange(stores, {}));
        }
    }
}

void unroll_as_planned(Function& function, const Loop& loop, const Unrolling& plan) {
    const std::vector<BlockCopies> copies = chain_copies(function, loop, plan.factor);
    const Edge back{copies.back()[loop.latch], copies.front()[loop.header]};
    add_inputs(function, back, next_values(function, loop));
    if (!plan.batches) {
        redirect(function, {back.from, copies.back()[loop.header]}, back.to);
        redirect(function, {loop.preheader(), loop.header}, back.to);
        return;
    }
    for (std::size_t index = 0; index + 1 < copies.size(); ++index) {
        set_jump(function.blocks[copies[index][loop.latch]], copies[index + 1][loop.header]);
    }
    if (plan.delay > 1) {
        delay_stores(function, loop.header, copies, plan.delay);
    }
    connect_prefix(function, *plan.batches, back);
}

} // namespace

Change unroll_loops(Context& context) {
    return plan_then_edit(context, InNest::Both, plan_unrolling, unroll_as_planned);
}

} // namespace quadc::opt
