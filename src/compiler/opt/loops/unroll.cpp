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
#include "opt/loops/analysis/vector_fit.h"
#include "opt/loops/edit/plans.h"
#include "opt/loops/edit/prefix.h"
#include "opt/passes.h"

#include <algorithm>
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

/// Whether each iteration must wait for a choice that the one before made, as in `x = min(x + 1, a[i])`. A processor
/// that runs out of order does the loop's overhead meanwhile. A long chain of choices may even be slower, because LLVM
/// turns it back into branches.
bool waits_for_choice(Context& context, const Loop& loop) {
    return std::ranges::any_of(phis(context.function.blocks[loop.header]), [&](const Quad& phi) {
        return context.definitions().of(input_from(context.function, phi, loop.latch)).op == Op::Select;
    });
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
    std::optional<Prefix> batches;      ///< without which every copy keeps its test
    std::optional<Prefix> half_batch{}; ///< for what the batches leave, and for a loop that is too short for them
    StoreDelay delay{};
};

/// On a pipelined processor, an iteration of the original loop may take much longer than one in a batch. That matters
/// if the loop is entered often, as one deep in a nest is, since it may then be short.
bool wants_half_batch(const TripCount& count, int factor, int size) {
    constexpr int least_depth = 3;
    constexpr int greatest_size = 14;
    Context& context = count.evolution().context;
    return factor == 8 && count.evolution().loop.depth >= least_depth && size <= greatest_size &&
           !count.constant_trips() && 2 * fillable_slots(context, count.evolution().loop) >= size &&
           context.program.may_grow(factor / 2 * size);
}

Unrolling plan_batches(const TripCount& count, int factor, int size) {
    Context& context = count.evolution().context;
    const Loop& loop = count.evolution().loop;
    const bool may_delay = context.costs.overlaps_in_order() && loop.header == loop.latch;
    Unrolling plan{factor, std::nullopt};
    if (std::optional<StoreDelay> delay = may_delay ? plan_store_delay(count, factor) : std::nullopt) {
        context.program.remark(position_of(context.function, loop), "stores delayed until after later loads{}",
                               delay->guards.empty() ? "" : ", if a test at run time shows that they do not overlap");
        plan.delay = std::move(*delay);
    }
    if (wants_half_batch(count, factor, size)) {
        plan.half_batch = whole_batches(count, factor / 2);
    }
    plan.batches = whole_batches(count, factor);
    std::vector<Quad>& outermost = plan.half_batch ? plan.half_batch->guards : plan.batches->guards;
    outermost.insert(outermost.end(), plan.delay.guards.begin(), plan.delay.guards.end());
    return plan;
}

std::optional<Unrolling> plan_unrolling(Context& context, const Loop& loop) {
    Function& function = context.function;
    if (!loop.is_innermost() || has_calls(function, loop)) {
        return std::nullopt;
    }
    const int size = size_of(function, loop);
    if (2 * size > max_batch_size) {
        return std::nullopt;
    }
    const Offset position = position_of(function, loop);
    if (loop.header == loop.latch && suits_vectors(context, loop)) {
        context.program.missed(position, "loop not unrolled: it is left for the back end to vectorise");
        return std::nullopt;
    }
    if (context.costs.is_out_of_order && waits_for_choice(context, loop)) {
        context.program.missed(position, "loop not unrolled: each iteration waits for a choice in the one before");
        return std::nullopt;
    }
    Evolution evolution(context, loop);
    const auto count = TripCount::of(evolution);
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
    return plan_batches(*count, factor, size);
}

/// Moves the stores of each copy to the end of a later one. Each keeps its operands in new temporaries.
void delay_stores(Function& function, BlockId body, std::span<const BlockCopies> copies, const StoreDelay& delay) {
    std::vector<std::vector<Quad>> stores(copies.size()); // by the copy that they end
    for (std::size_t index = 0; index < copies.size(); ++index) {
        Block& block = function.blocks[copies[index][body]];
        std::vector<Quad> kept;
        for (Quad quad : block.quads) {
            const auto invariant = std::ranges::find_if(delay.invariant_loads,
                                                        [&](const auto& load) { return load.first == quad.defined(); });
            if (invariant != delay.invariant_loads.end()) {
                set_copy(quad, invariant->second);
            }
            for (Operand* operand : {&quad.arg1, &quad.arg2, &quad.result}) {
                if (quad.op == Op::Store && operand->is_temp()) {
                    const Type type = function.type_of(*operand);
                    kept.push_back({Op::Copy, type, *operand, {}, function.add_temp(type), quad.position});
                    *operand = kept.back().result;
                }
            }
            (quad.op == Op::Store ? stores[std::min(index + delay.iterations, copies.size() - 1)] : kept)
                .push_back(quad);
        }
        block.quads = std::move(kept);
        insert_before_terminator(block, stores[index]);
    }
}

/// Makes a loop of several copies, and returns its back edge. Nothing leads to it yet.
Edge make_batch(Function& function, const Loop& loop, int factor, const Unrolling& plan) {
    const std::vector<BlockCopies> copies = chain_copies(function, loop, factor);
    const Edge back{copies.back()[loop.latch], copies.front()[loop.header]};
    add_inputs(function, back, next_values(function, loop));
    if (!plan.batches) {
        redirect(function, {back.from, copies.back()[loop.header]}, back.to);
        return back;
    }
    for (std::size_t index = 0; index + 1 < copies.size(); ++index) {
        set_jump(function.blocks[copies[index][loop.latch]], copies[index + 1][loop.header]);
    }
    if (plan.delay.iterations > 0) {
        delay_stores(function, loop.header, copies, plan.delay);
    }
    return back;
}

void unroll_as_planned(Function& function, const Loop& loop, const Unrolling& plan) {
    const Edge back = make_batch(function, loop, plan.factor, plan);
    if (!plan.batches) {
        redirect(function, {loop.preheader(), loop.header}, back.to);
    } else if (!plan.half_batch) {
        connect_prefix(function, *plan.batches, back);
    } else {
        const Edge half_back = make_batch(function, loop, plan.factor / 2, plan);
        const BlockId guarded = connect_prefix(function, *plan.half_batch, half_back);
        rename_predecessor(function, {loop.preheader(), back.to}, guarded);
        connect_prefix(function, *plan.batches, back, {guarded, half_back});
    }
}

} // namespace

Change unroll_loops(Context& context) {
    return plan_then_edit(context, InNest::Both, plan_unrolling, unroll_as_planned);
}

} // namespace quadc::opt
