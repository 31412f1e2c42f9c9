// Unroll-and-jam: a few iterations of an outer loop run together, and share their inner loops. An access whose index
// does not depend on the outer induction variable, as `a[i][k]` does not on `j` in a matrix product, is then made once
// for all of them. Their recurrences overlap in the pipeline, and they use several elements of each cache line.
//
// The rewrite is legal when the nest has only pure calls, all its loops end, and the outer loop and the shared loops
// leave only at their latches. Each shared loop must have the same trip count every time. Apart from induction
// variables, no value of one outer iteration may be needed before the next one's last shared loop ends. No store may
// change its order with another access to its element (stages.h); the original nest runs if a condition of that proof
// fails at run time. If an iteration may skip the inner loop, nothing before that loop may store. The iterations of a
// batch that has such an iteration then start again, and run one by one.
#include "opt/loops/edit/plans.h"
#include "opt/loops/edit/prefix.h"
#include "opt/passes.h"
#include "opt/specialised/loops/jam_factor.h"
#include "support/lists.h"

#include <set>
#include <unordered_map>

namespace quadc::opt {
namespace {

struct Jam {
    int factor;
    Stages stages;
    Prefix batches;
    std::vector<Operand> steps{}; ///< for each phi of the outer header, if it is an induction variable
    std::set<TempId> shared{};    ///< phis of the inner headers
};

/// The loops that always run, or else the only inner loop if it may be skipped. A loop with another inside it is shared
/// only if all the nest's loops are.
std::optional<Stages> find_jam_stages(const Nest& nest) {
    Context& context = nest.context;
    const bool may_be_skipped = nest.levels().size() == 2 && context.costs.memory.has_cache();
    std::vector<Loop> inner_loops;
    for (const Nest::Level& level : nest.levels()) {
        if (Stages::can_run_in_step(nest, level.loop) && !has_calls(context.function, level.loop) &&
            (may_be_skipped ||
             context.runs_every_iteration(context.flow().loops()[level.loop.parent], level.loop.header))) {
            inner_loops.push_back(level.loop);
        }
    }
    if (inner_loops.empty() ||
        (nest.levels().front().loop.height > 2 && inner_loops.size() + 1 < nest.levels().size())) {
        return std::nullopt;
    }
    const Stages stages(nest, inner_loops);
    const auto stores_early = [&](const Reference& one) { return one.is_store() && stages.stage_of(one.block) == 0; };
    const bool can_start_again = stages.skips().empty() || std::ranges::none_of(nest.references(), stores_early);
    return can_start_again ? std::optional(stages) : std::nullopt;
}

bool can_start_together(const Nest& nest, const Stages& stages) {
    const Function& function = nest.context.function;
    return std::ranges::none_of(phis(function.blocks[stages.outer().header]), [&](const Quad& phi) {
        return outer_induction_variable(nest, phi.result) == nullptr &&
               is_needed_early(function, stages, phi.defined());
    });
}

Jam describe_jam(const Nest& nest, const Stages& stages, int factor, const Conditions& conditions) {
    Function& function = nest.context.function;
    const Offset position = position_of(function, stages.outer());
    Jam jam{factor, stages, whole_batches(*nest.levels().front().count, factor)};
    Builder builder(function, position);
    for (const Quad& phi : phis(function.blocks[stages.outer().header])) {
        const InductionVariable* const variable = outer_induction_variable(nest, phi.result);
        jam.steps.push_back(variable != nullptr ? variable->step.build(builder) : Operand());
    }
    if (!conditions.are_proved()) {
        jam.batches.guards.push_back(conditions.build_guard(builder, position));
    }
    builder.place_at_end(stages.outer().preheader());
    for (const Loop& inner : stages.inner_loops()) {
        for (const Quad& phi : phis(function.blocks[inner.header])) {
            if (is_shared(nest, phi.result)) {
                jam.shared.insert(phi.defined());
            }
        }
    }
    return jam;
}

std::optional<Jam> plan_jam(Context& context, const Loop& outer) {
    const Function& function = context.function;
    const int max_height = context.costs.memory.has_cache() ? 3 : 2;
    if (outer.is_innermost() || outer.height > max_height || !context.costs.has_bit_operations ||
        !leaves_only_at_latch(function, outer) || !Nest::can_describe(context, outer)) {
        return std::nullopt;
    }
    Nest nest(context, {outer});
    const std::optional<TripCount>& count = nest.levels().front().count;
    const auto stages = count && !count->is_on_pointer() ? find_jam_stages(nest) : std::nullopt;
    const int factor = stages ? choose_jam_factor(nest, *stages) : 1;
    Conditions conditions(context, outer.preheader());
    if (factor == 1 || !require_termination(nest, conditions)) {
        return std::nullopt;
    }
    if (const Reference* const store = find_reordered_store(nest, *stages, factor, conditions)) {
        context.program.missed(store->quad.position,
                               "nest not unrolled and jammed: another iteration may depend on this store");
        return std::nullopt;
    }
    const Offset position = position_of(function, outer);
    if (!can_start_together(nest, *stages)) {
        context.program.missed(position,
                               "nest not unrolled and jammed: each inner loop needs a result of the one before");
        return std::nullopt;
    }
    if (!context.program.may_grow(size_of(function, outer) * (factor + (stages->skips().empty() ? 0 : 1)))) {
        return std::nullopt;
    }
    context.program.remark(position, "{} iterations of this loop now share one inner loop", factor);
    return describe_jam(nest, *stages, factor, conditions);
}

/// Copies run interleaved, so each needs temporaries of its own.
void rename_temps(Function& function, const BlockCopies& copy) {
    std::unordered_map<TempId, TempId> names;
    for (const BlockId block : copy.originals) {
        for (Quad& quad : function.blocks[copy[block]].quads) {
            if (const TempId temp = quad.defined()) {
                quad.result = names[temp] = function.temps.add(function.temps[temp]);
            }
        }
    }
    const auto rename = [&](Operand& value) {
        if (value.is_temp() && names.contains(value.temp())) {
            value = names[value.temp()];
        }
    };
    for (const BlockId block : copy.originals) {
        for (Quad& quad : function.blocks[copy[block]].quads) {
            ir::for_each_use(function, quad, rename);
        }
    }
}

/// Replaces the outer phis of every copy but the first: an induction variable is some steps ahead of the first copy's,
/// and any other value is what the copy before has left.
void join_outer_phis(Function& function, const Jam& jam, const std::vector<BlockCopies>& copies) {
    const Loop& outer = jam.stages.outer();
    const BlockId last_stage = latch_exit(function, std::ranges::max(jam.stages.inner_loops(), {}, &Loop::latch));
    std::vector<Quad> previous(phis(function.blocks[copies[0][outer.header]]).begin(),
                               phis(function.blocks[copies[0][outer.header]]).end());
    for (std::size_t number = 1; number < copies.size(); ++number) {
        const std::vector<Quad> own = take_phis(function.blocks[copies[number][outer.header]]);
        for (std::size_t index = 0; index < own.size(); ++index) {
            const bool is_induction_variable = !jam.steps[index].is_none();
            Builder builder(function, own[index].position);
            builder.assign(own[index].defined(),
                           is_induction_variable
                               ? builder.add(previous[index].result, jam.steps[index])
                               : input_from(function, previous[index], copies[number - 1][outer.latch]));
            builder.place_at_start(copies[number][is_induction_variable ? outer.header : last_stage]);
        }
        previous = own;
    }
}

/// Moves the inner phis of all the copies into the first, but for the induction variables that they share.
void join_inner_phis(Function& function, const Loop& inner, const Jam& jam, const std::vector<BlockCopies>& copies) {
    std::vector<Quad> joined;
    for (const BlockCopies& copy : copies) {
        const std::vector<Quad> own = take_phis(function.blocks[copy[inner.header]]);
        Builder builder(function, position_of(function, inner));
        for (std::size_t index = 0; index < own.size(); ++index) {
            if (jam.shared.contains(function.blocks[inner.header].quads[index].defined()) && &copy != &copies.front()) {
                builder.assign(own[index].defined(), joined[index].result);
                continue;
            }
            for (PhiInput& input : function.phi_inputs(own[index])) {
                input.from = copies.back()[input.from == copy[inner.latch] ? inner.latch : inner.preheader()];
            }
            joined.push_back(own[index]);
        }
        builder.place_at_start(copy[inner.header]);
    }
    insert_after_phis(function.blocks[copies.front()[inner.header]], joined);
}

/// Makes each copy of a stage go on to the next copy of that stage, and the last copy to the first of the next stage.
void chain_stages(Function& function, const Stages& stages, const std::vector<BlockCopies>& copies) {
    const auto chain = [&](BlockId start, BlockId end) {
        for (std::size_t number = 0; number + 1 < copies.size(); ++number) {
            set_jump(function.blocks[copies[number][end]], copies[number + 1][start]);
        }
    };
    const BlockCopies& first = copies.front();
    const BlockCopies& last = copies.back();
    BlockId start = stages.outer().header;
    for (const BlockId block : stages.outer().blocks()) {
        for (const Loop& inner : stages.inner_loops()) {
            if (block == inner.preheader()) {
                chain(std::exchange(start, inner.header), block);
                set_jump(function.blocks[last[block]], first[start]);
            } else if (block == inner.latch) {
                chain(std::exchange(start, latch_exit(function, inner)), block);
                redirect(function, {last[block], last[inner.header]}, first[inner.header]);
                redirect(function, {last[block], last[start]}, first[start]);
            }
        }
    }
    chain(start, stages.outer().latch);
}

/// Leads every edge that skips the inner loop to a plain copy of the nest, which runs the whole batch. Returns the
/// block in which the two ways meet.
BlockId add_slow_batch(Function& function, const Jam& jam, const std::vector<BlockCopies>& copies) {
    const Loop& outer = jam.stages.outer();
    const Offset position = position_of(function, outer);
    const BlockCopies slow = copy_blocks(function, outer.blocks());
    const BlockId entry = add_jump_block(function, slow[outer.header], position);
    const BlockId end = add_jump_block(function, entry_block, position);
    add_inputs(function, {entry, slow[outer.header]},
               transformed(phis(function.blocks[copies.front()[outer.header]]), &Quad::result));
    limit_iterations(function, entry, {slow[outer.latch], slow[outer.header]}, jam.factor, end);
    for (const BlockCopies& copy : copies) {
        for (const Edge skip : jam.stages.skips()) {
            redirect(function, {copy[skip.from], copy[skip.to]}, entry);
        }
    }
    set_jump(function.blocks[copies.back()[outer.latch]], end);
    return end;
}

void jam_as_planned(Function& function, const Loop& outer, const Jam& jam) {
    std::vector<BlockCopies> copies;
    for (int number = 1; number <= jam.factor; ++number) {
        copies.push_back(copy_blocks(function, outer.blocks()));
        if (number < jam.factor) { // the last keeps the names by which the rest of the function knows its results
            rename_temps(function, copies.back());
        }
    }
    join_outer_phis(function, jam, copies);
    for (const Loop& inner : jam.stages.inner_loops()) {
        join_inner_phis(function, inner, jam, copies);
    }
    chain_stages(function, jam.stages, copies);
    const Edge back{jam.stages.skips().empty() ? copies.back()[outer.latch] : add_slow_batch(function, jam, copies),
                    copies.front()[outer.header]};
    add_inputs(function, back, next_values(function, outer));
    connect_prefix(function, jam.batches, back);
}

} // namespace

Change unroll_and_jam(Context& context) {
    return plan_then_edit(context, InNest::Inner, plan_jam, jam_as_planned);
}

} // namespace quadc::opt
