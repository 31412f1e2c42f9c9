// Unroll-and-jam: a few iterations of an outer loop run together, and share one inner loop. An access whose index does
// not depend on the outer induction variable, as `a[i][k]` does not on `j` in a matrix product, is then made once for
// all of them.
//
// The rewrite is legal when the nest has no calls, each loop leaves only at its latch, and the inner loop has the same
// exact trip count every time. Apart from induction variables, no value of one outer iteration may be needed before the
// next one's inner loop ends. No store may change its order with another access to its element (dependence.h); where
// that rests on the length of a row, the length is tested at run time.
#include "opt/loops/analysis/dependence.h"
#include "opt/loops/edit/plans.h"
#include "opt/loops/edit/prefix.h"
#include "opt/passes.h"
#include "support/lists.h"

#include <unordered_map>

namespace quadc::opt {
namespace {

struct Jam {
    int factor;
    Prefix batches;
    std::vector<Operand> steps;  ///< for each phi of the outer header, if it is an induction variable
    std::vector<bool> is_shared; ///< for each phi of the inner header
};

/// Whether the inner loop is the only one, and is reached by a straight line and left for a block without phis.
bool is_simple_nest(Context& context, const Loop& outer, const Loop& inner) {
    const Function& function = context.function;
    for (const BlockId block : outer.blocks()) {
        if ((block < inner.header && function.blocks[block].successor_count() != 1) ||
            (block > inner.latch && context.flow().is_header(block))) {
            return false;
        }
    }
    return context.flow().is_directly_in(outer, inner.preheader()) && leaves_only_at_latch(function, outer) &&
           leaves_only_at_latch(function, inner) && phi_count(function.blocks[latch_exit(function, inner)]) == 0 &&
           !has_calls(function, outer);
}

/// Whether the outer phis, apart from induction variables, are needed only after the inner loop.
bool can_start_together(Evolution& outer, const Loop& inner) {
    const Function& function = outer.context.function;
    bool is_needed_early = false;
    const auto note = [&](Operand value) {
        const bool is_carried = outer.context.definitions().block(value) == outer.loop.header &&
                                outer.context.definitions().of(value).op == Op::Phi;
        is_needed_early |= is_carried && (outer.induction_variable(value) == nullptr ||
                                          outer.induction_variable(value)->element != Type::Void);
    };
    for (const BlockId block : BlockRange{outer.loop.header, inner.latch}) {
        for (const Quad& quad : function.blocks[block].quads) {
            if (block != outer.loop.header || quad.op != Op::Phi) {
                ir::for_each_use(function, quad, note);
            }
        }
    }
    return !is_needed_early;
}

/// The cost, in one inner iteration, of the accesses that neighbouring outer iterations have in common.
int shared_cost(Context& context, const Nest& nest, const Loop& inner, const std::vector<Access>& accesses) {
    int cost = 0;
    for (const Access& access : accesses) {
        const bool always_runs = inner.contains(access.block) && context.runs_every_iteration(inner, access.block);
        const auto strides = always_runs ? nest.strides_of(access) : std::nullopt;
        cost +=
            strides && strides->outer.is_zero() && !strides->inner.is_zero() ? cost_of(access.quad, context.costs) : 0;
    }
    return cost;
}

/// Adds tests that the inner loop stays within rows of those lengths, and that a few such rows cannot wrap.
void guard_rows(Prefix& batches, const TripCount& inner, const std::vector<Polynomial>& row_lengths) {
    Function& function = inner.evolution().context.function;
    const Offset position = position_of(function, batches.loop);
    Builder builder(function, position);
    for (const Polynomial& row : row_lengths) {
        const Operand length = row.build(builder);
        const Operand last = (*inner.span() + -1).build(builder); // a span of 0 stands for 2^32
        batches.guards.push_back(make_guard(last, Relation::Below, length, position));
        batches.guards.push_back(make_guard(length, Relation::Below, constant(1 << 28), position));
    }
    builder.place_at_end(batches.loop.preheader());
}

Jam describe_jam(const TripCount& count, const Nest& nest, const Loop& inner, int factor) {
    Evolution& outer = count.evolution();
    Function& function = outer.context.function;
    Jam jam{factor, whole_batches(count, factor), {}, {}};
    Builder builder(function, position_of(function, outer.loop));
    for (const Quad& phi : phis(function.blocks[outer.loop.header])) {
        const InductionVariable* const variable = outer.induction_variable(phi.result);
        jam.steps.push_back(variable != nullptr && variable->element == Type::Void ? variable->step.build(builder)
                                                                                   : Operand());
    }
    builder.place_at_end(outer.loop.preheader());
    const auto is_shared = [&](const Quad& phi) { return nest.is_shared(phi.defined()); };
    jam.is_shared = transformed(phis(function.blocks[inner.header]), is_shared);
    return jam;
}

std::optional<Jam> plan_jam(Context& context, const Loop& inner_loop) {
    const IdVector<LoopId, Loop>& loops = context.flow().loops();
    if (!inner_loop.parent || loops[inner_loop.parent].height != 2 || !context.costs.has_bit_operations) {
        return std::nullopt;
    }
    const Loop& outer_loop = loops[inner_loop.parent];
    const Function& function = context.function;
    const int size = size_of(function, outer_loop);
    const int factor = size_of(function, inner_loop) <= 24 && context.costs.registers >= 16 ? 4 : 2;
    if (size * factor > 240 || !is_simple_nest(context, outer_loop, inner_loop)) {
        return std::nullopt;
    }
    Evolution outer(context, outer_loop);
    Evolution inner(context, inner_loop);
    const Nest nest(outer, inner, factor);
    const auto outer_count = TripCount::of(outer);
    const auto inner_count = TripCount::of(inner);
    const auto accesses = find_accesses(outer);
    const auto is_same_each_time = [&](TempId temp) { return outer.is_invariant(temp) || nest.is_shared(temp); };
    if (!outer_count || !inner_count || !accesses || inner_count->relation == Relation::NotEqual ||
        !outer.is_invariant(inner_count->bound) ||
        !inner.expand(inner_count->tested).all_variables(is_same_each_time) ||
        10 * shared_cost(context, nest, inner_loop, *accesses) < iteration_cost(context, inner_loop) ||
        !inner_count->is_exact() || outer_count->max_trips() < factor) {
        return std::nullopt;
    }
    const Offset position = position_of(function, outer_loop);
    std::vector<Polynomial> row_lengths;
    if (const Access* const store = nest.find_dependent_store(*accesses, row_lengths)) {
        context.program.missed(store->quad.position,
                               "nest not unrolled and jammed: another iteration may depend on this store");
        return std::nullopt;
    }
    if (!can_start_together(outer, inner_loop)) {
        context.program.missed(position,
                               "nest not unrolled and jammed: each inner loop needs a result of the one before");
        return std::nullopt;
    }
    if (!context.program.may_grow(size * factor)) {
        return std::nullopt;
    }
    context.program.remark(position, "{} iterations of this loop now share one inner loop", factor);
    Jam jam = describe_jam(*outer_count, nest, inner_loop, factor);
    guard_rows(jam.batches, *inner_count, row_lengths);
    return jam;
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

std::vector<Quad> take_phis(Block& block) {
    std::vector<Quad> taken(phis(block).begin(), phis(block).end());
    std::erase_if(block.quads, [](const Quad& quad) { return quad.op == Op::Phi; });
    return taken;
}

/// Replaces the outer phis of every copy but the first: an induction variable is some steps ahead of the first copy's,
/// and any other value is what the copy before has left.
void join_outer_phis(Function& function, const Loop& inner, const Jam& jam, const std::vector<BlockCopies>& copies) {
    const Loop& outer = jam.batches.loop;
    const BlockId after_inner = latch_exit(function, inner);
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
            builder.place_at_start(copies[number][is_induction_variable ? outer.header : after_inner]);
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
            if (jam.is_shared[index] && &copy != &copies.front()) {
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

void jam_as_planned(Function& function, const Loop& inner, const Jam& jam) {
    const Loop& outer = jam.batches.loop;
    const BlockId after_inner = latch_exit(function, inner);
    std::vector<BlockCopies> copies;
    for (int number = 1; number <= jam.factor; ++number) {
        copies.push_back(copy_blocks(function, outer.blocks()));
        if (number < jam.factor) { // the last keeps the names by which the rest of the function knows its results
            rename_temps(function, copies.back());
        }
    }
    join_outer_phis(function, inner, jam, copies);
    join_inner_phis(function, inner, jam, copies);
    for (std::size_t number = 0; number + 1 < copies.size(); ++number) {
        set_jump(function.blocks[copies[number][inner.preheader()]], copies[number + 1][outer.header]);
        set_jump(function.blocks[copies[number][inner.latch]], copies[number + 1][inner.header]);
        set_jump(function.blocks[copies[number][outer.latch]], copies[number + 1][after_inner]);
    }
    const BlockCopies& first = copies.front();
    const BlockCopies& last = copies.back();
    set_jump(function.blocks[last[inner.preheader()]], first[inner.header]);
    redirect(function, {last[inner.latch], last[inner.header]}, first[inner.header]);
    redirect(function, {last[inner.latch], last[after_inner]}, first[after_inner]);
    const Edge back{last[outer.latch], first[outer.header]};
    add_inputs(function, back, next_values(function, outer));
    connect_prefix(function, jam.batches, back);
}

} // namespace

Change unroll_and_jam(Context& context) {
    return plan_then_edit(context, InNest::Both, plan_jam, jam_as_planned);
}

} // namespace quadc::opt
