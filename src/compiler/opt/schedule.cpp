// The order in which the passes run, as data; steps.h explains the notation. Read from `schedule` upwards. -O1 follows
// the same schedule as -O2, and skips the passes of the higher level.
//
// The order decides only how good the code is: every pass is correct in any order, as `--passes` allows. The reasons
// for the order are in the table of constraints at the end, and a unit test holds the schedule to that table.
#include "opt/schedule.h"

#include "opt/specialised/calls/memoise.h"

namespace quadc::opt {
namespace {

// These conditions spare the passes that could find nothing to do.

bool has_loops(Context& context) {
    return !context.flow().loops().empty();
}

bool has_branches(Context& context) {
    return context.function.blocks.size() > 1;
}

bool uses_memory(Context& context) {
    return !context.function.locals.empty() || has_quad(context.function, is_access);
}

bool has_cache(const ir::Costs& costs) {
    return costs.memory.has_cache();
}

bool uses_cache_in_loops(Context& context) {
    return context.flow().loops().size() > 1 && uses_memory(context);
}

bool calls_own_functions(Context& context) {
    return has_quad(context.function,
                    [&](const Quad& quad) { return quad.op == Op::Call && !context.callee_of(quad).is_external(); });
}

bool is_not_memoised_later(Context& context) {
    return calls_own_functions(context) && !may_be_memoised(context);
}

bool runs_once(Context& context) {
    return context.program.runs_once(context.id);
}

/// The cheap passes, which remove the copies, constants and empty blocks that the others leave behind.
Step clean_up() {
    return repeat_within_budget("clean up", 4,
                                {simplify, number_values, remove_dead_code, simplify_comparisons, simplify_flow});
}

Step then_clean_up(const Step& step) {
    return if_changed(step, clean_up());
}

/// The passes on values, memory and branches. They make work for each other, so they are repeated.
Step improve_scalars() {
    const Step round = {
        prepare({propagate_constants, clean_up()}),
        then_clean_up({
            when(uses_memory, {split_arrays, forward_loads, remove_dead_stores}),
            when(calls_own_functions, evaluate_calls),
        }),
        then_clean_up({use_value_ranges, when(has_branches, thread_jumps)}),
    };
    return {
        repeat_within_budget("improve scalars", 3, round),
        if_changed(reassociate, {remove_dead_code, move_code, clean_up()}),
    };
}

/// Rotates loops, moves invariants out of them and removes those that are not needed. Little code is copied.
Step shape_loops(const Step& follow_up) {
    const Step remove_loops = first_to_change({remove_dead_loops, replace_final_values});
    return {
        when(has_loops, if_changed(rotate_loops, follow_up)),
        repeat(5, when(has_loops, {prepare(hoist_invariants), if_changed(remove_loops, follow_up)})),
    };
}

/// Keeps memory in registers, and copies loops to take tests out of them. A pass does one step for each loop nest.
Step transform_loops() {
    const Step one_transformation =
        first_to_change({when(uses_memory, promote_memory), unroll_fully, unswitch_loops, split_ranges});
    return {
        when(calls_own_functions, remove_tail_recursion),
        improve_scalars(),
        shape_loops(improve_scalars()),
        when(has_loops, if_changed(version_by_sign, improve_scalars())),
        repeat(10,
               when(has_loops, if_changed(one_transformation, {improve_scalars(), shape_loops(improve_scalars())}))),
    };
}

/// Reorders loops and lays out arrays for the cache. Each run of a loop pass makes one step in each nest.
Step improve_locality() {
    const Step tidy_up = {improve_scalars(), shape_loops(clean_up()), if_changed(promote_memory, improve_scalars())};
    const Step reorder = {repeat(4, if_changed(fuse_loops, tidy_up)),
                          repeat(4, if_changed(interchange_loops, tidy_up))};
    return {
        for_each_function(when(uses_cache_in_loops, reorder)),
        if_changed({merge_arrays, pad_rows}, for_each_function(tidy_up)),
        for_each_function(when(uses_cache_in_loops, if_changed(tile_loops, tidy_up))),
        narrow_arrays,
    };
}

/// Strength reduction, the elimination of induction variables, and unrolling.
Step reduce_loops() {
    return {
        hoist_invariants,
        if_changed(reduce_indices, remove_dead_code),
        if_changed(follow_indices, remove_dead_code),
        if_changed(reduce_products, remove_dead_code),
        if_changed(replace_tests, remove_dead_code),
        if_changed(unroll_loops, {clean_up(), forward_loads, thread_jumps}),
        clean_up(),
        hoist_invariants,
    };
}

/// The copies of a recursive function's body form new loop nests. Jump threading may also leave a loop that tests
/// first.
Step unfold_recursion() {
    const Step reshape = {shape_loops(clean_up()), promote_memory, improve_scalars()};
    return if_changed(inline_recursion, {improve_scalars(), when(has_loops, reshape)});
}

/// These passes hide from the others what the program means, so they come last.
Step fit_to_target() {
    const Step share_accesses = {clean_up(), then_clean_up({forward_loads, remove_dead_stores})};
    return {
        when(calls_own_functions, unfold_recursion()),
        then_clean_up({
            when(uses_memory, {sink_stores, split_stores, split_loads}),
            if_changed(repeat(3, when(has_branches, if_changed(convert_ifs, simplify_flow))),
                       when(uses_memory, forward_loads)),
            use_value_ranges,
        }),
        cheapen_tests,
        remove_dead_code,
        when(has_loops, when(uses_memory, if_changed(unroll_and_jam, share_accesses))),
        when(has_loops, when(uses_memory, then_clean_up(carry_loads))),
        then_clean_up(shorten_modular_sums),
        when(has_loops, then_clean_up(use_reciprocals)),
        when(has_loops, reduce_loops()),
        if_changed(lower_divisions, number_values),
        if_changed(scale_indices, {clean_up(), when(has_loops, hoist_invariants)}),
        lower_multiplications,
        when(has_branches, merge_range_tests),
        when(uses_memory, share_addresses),
        clean_up(),
        then_clean_up({move_code, simplify_flow}),
        shorten_lives,
    };
}

Step trim_program() {
    return {remove_unused, find_constant_objects, trim_arguments, localise_globals};
}

} // namespace

const Step& schedule() {
    static const Step steps = {
        // 1. Make each function as small as it easily gets, so that inlining judges it fairly.
        remove_unused,
        find_constant_objects,
        for_each_function({
            propagate_constants,
            clean_up(),
            then_clean_up({
                when(uses_memory, {split_arrays, forward_loads}),
                when(calls_own_functions, evaluate_calls),
            }),
        }),
        trim_program(),
        for_each_function(when(is_not_memoised_later, then_clean_up(remove_tail_recursion))),

        // 2. Inline, callees first, and specialise the calls that remain.
        for_each_function({
            clean_up(),
            when(calls_own_functions, then_clean_up({evaluate_calls, inline_calls})),
            improve_scalars(),
            shape_loops(clean_up()),
        }),
        remove_unused,
        specialise,
        trim_program(),
        memoise_recursion,

        // 3. Transform loops. Full unrolling may let more globals become constants, or variables of main.
        for_each_function(transform_loops()),
        if_changed(trim_program(), for_each_function({when(runs_once, transform_loops()), clean_up()})),

        // 4. Choose the forms that cost least on the target.
        when(has_cache, improve_locality()),
        use_reciprocal_tables,
        for_each_function(fit_to_target()),
        merge_output,
        remove_unused,
        pad_arrays,
    };
    return steps;
}

std::span<const Constraint> ordering_constraints() {
    using enum Constraint::Kind;
    static constexpr auto table = std::to_array<Constraint>({
        {"sccp", Precedes, "inline", "A function is judged by its size once its constants are folded."},
        {"evaluate-calls", Precedes, "inline", "A call that can be evaluated needs no copy of the body."},
        {"tail-recursion", Precedes, "inline", "A function whose recursion has become a loop can be inlined."},
        {"evaluate-calls", Precedes, "memoise", "A table is a side effect, and only pure calls are evaluated."},
        {"inline", NeverFollows, "specialise", "Only the calls that were not inlined need a specialised copy."},
        {"memoise", NeverFollows, "inline-recursion", "Memoisation looks for the function's two calls to itself."},
        {"inline-recursion", IsFollowedBy, "hoist", "The copies of the body form new loop nests."},
        {"specialise", IsFollowedBy, "unused", "The original function may have no callers left."},
        {"localise-globals", IsFollowedBy, "simplify", "The loads and stores of a global have become copies."},
        {"inline", Precedes, "promote", "A call in a loop may hide which memory the loop touches."},
        {"rotate", Precedes, "hoist", "The preheader of a rotated loop runs only if the body does."},
        {"hoist", Precedes, "unswitch", "A test is seen to be invariant once its operands are outside the loop."},
        {"hoist", Precedes, "dead-loops", "A loop may be empty once its invariants have left it."},
        {"reassociate", IsFollowedBy, "hoist", "Reassociation groups the invariant terms of a sum."},
        {"promote", NeverFollows, "reduce-indices", "Alias analysis knows more about indices than about pointers."},
        {"unswitch", Precedes, "interchange", "The inner loop must run in every iteration of the outer one."},
        {"interchange", IsFollowedBy, "hoist", "The new inner loop has other invariants."},
        {"interchange", NeverFollows, "tile", "Tiles are needed only where no order of the loops is good."},
        {"interchange", NeverFollows, "pad-rows", "Rows are padded only for the walks down columns that remain."},
        {"tile", NeverFollows, "jam", "A nest that is unrolled and jammed is too large to reorder."},
        {"merge-arrays", NeverFollows, "narrow-arrays", "Only arrays of words are merged."},
        {"merge-arrays", IsFollowedBy, "unused", "The original arrays have no users left."},
        {"jam", NeverFollows, "reduce-indices", "The dependence test needs the indices."},
        {"carry-loads", NeverFollows, "reduce-indices", "It compares the indices of neighbouring iterations."},
        {"final-values", NeverFollows, "replace-tests", "The trip count comes from the original test."},
        {"reduce-indices", NeverFollows, "replace-tests", "The new test uses the pointer, and the counter can go."},
        {"replace-tests", NeverFollows, "unroll", "Each copy of the body would otherwise keep the counter."},
        {"unroll", IsFollowedBy, "forward-loads", "The copies of the body may load what the one before stored."},
        {"ranges", NeverFollows, "divide", "A dividend that is not negative needs no rounding."},
        {"divide", NeverFollows, "range-tests", "Two signed tests say more about a dividend than one unsigned test."},
        {"split-stores", NeverFollows, "if-convert", "If-conversion weighs a conditional store against a choice."},
        {"cheap-tests", NeverFollows, "divide", "It looks for a remainder that is compared with a constant."},
        {"modular-sums", NeverFollows, "divide", "It looks for the remainder of a sum."},
        {"divide", IsFollowedBy, "gvn", "A quotient and a remainder share their multiplication."},
        {"divide", NeverFollows, "multiply", "A remainder is computed with a multiplication by the divisor."},
        {"reduce-products", NeverFollows, "multiply", "It looks for products, and not for shifts and additions."},
        {"reduce-indices", NeverFollows, "scale-indices", "It looks for indices that count elements."},
        {"gcm", NeverFollows, "shorten-lives", "Code motion would change the order within the blocks again."},
    });
    return table;
}

} // namespace quadc::opt
