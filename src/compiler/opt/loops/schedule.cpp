// A pass that copies loops does one step for each nest, so the schedule repeats it a bounded number of times.
#include "opt/loops/schedule.h"

namespace quadc::opt {
namespace {

constexpr int max_loop_rounds = 5;

/// Runs a pass, and clears up if it has changed anything.
bool run_and_tidy(Manager& manager, FunctionPass pass, Context& context, const Tidy& tidy) {
    const bool has_changed = !context.flow().loops().empty() && manager.run(pass, context);
    if (has_changed) {
        tidy();
    }
    return has_changed;
}

} // namespace

void shape_loops(Manager& manager, Context& context, const Tidy& tidy) {
    const auto run = [&](FunctionPass pass) { return run_and_tidy(manager, pass, context, tidy); };
    run(rotate_loops);
    for (int round = 0; round < max_loop_rounds && !context.flow().loops().empty(); ++round) {
        manager.run(hoist_invariants, context);
        if (!run(remove_dead_loops) && !run(replace_final_values)) {
            break;
        }
    }
}

void transform_loops(Manager& manager, Context& context, const Tidy& tidy) {
    const auto run = [&](FunctionPass pass) { return run_and_tidy(manager, pass, context, tidy); };
    shape_loops(manager, context, tidy);
    run(version_by_sign);
    for (int round = 0; round < 2 * max_loop_rounds; ++round) {
        if (!run(promote_memory) && !run(unroll_fully) && !run(unswitch_loops) && !run(split_ranges)) {
            break;
        }
        shape_loops(manager, context, tidy);
    }
}

void finish_loops(Manager& manager, Context& context, const Tidy& tidy) {
    const auto run = [&](FunctionPass pass) { return run_and_tidy(manager, pass, context, tidy); };
    if (run(unroll_and_jam)) {
        run(forward_loads);
    }
    run(carry_loads);
    if (manager.run(shorten_modular_sums, context)) {
        tidy();
    }
    run(use_reciprocals);
    if (context.flow().loops().empty()) {
        return;
    }
    manager.run(hoist_invariants, context);
    for (const FunctionPass pass : {reduce_indices, follow_indices, reduce_products, replace_tests}) {
        if (manager.run(pass, context)) {
            manager.run(remove_dead_code, context);
        }
    }
    if (run(unroll_loops)) {
        manager.run(forward_loads, context);
        manager.run(thread_jumps, context);
    }
    tidy();
    manager.run(hoist_invariants, context);
}

} // namespace quadc::opt
