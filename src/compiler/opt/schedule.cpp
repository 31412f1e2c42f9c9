// The order in which the passes run. -O1 follows the same schedule as -O2, and skips the passes of the higher level.
// Passes make work for each other, so the cheap ones run again after each that has changed something.
#include "opt/loops/schedule.h"
#include "opt/manager.h"
#include "opt/specialised/calls/memoise.h"

#include <utility>

namespace quadc::opt {
namespace {

/// The stages for one function.
class Stages {
public:
    Stages(Manager& manager, Context& context) : manager_(manager), context_(context) {}

    /// Makes the function as small as it will easily get, so that the passes on calls judge it fairly.
    void prepare() {
        run(propagate_constants);
        tidy();
        run_then_tidy({split_arrays, forward_loads, evaluate_calls});
    }

    /// A function that may get a table of results keeps its calls until then.
    void turn_recursion_into_loops() {
        if (!may_be_memoised(context_)) {
            run_then_tidy({remove_tail_recursion});
        }
    }

    void absorb_callees() {
        tidy();
        run_then_tidy({evaluate_calls, inline_calls});
        improve();
        shape_loops(manager_, context_, [&] { tidy(); });
    }

    void work_on_loops() {
        run(remove_tail_recursion);
        improve();
        transform_loops(manager_, context_, [&] { improve(); });
    }

    /// Unrolling may have let more globals become constants, or variables of main.
    void use_trimmed_program() {
        if (context_.program.runs_once(context_.id)) {
            work_on_loops();
        }
        tidy();
    }

    /// What follows hides from the other passes what the program means, so it comes last.
    void fit_to_target() {
        if (run(inline_recursion)) {
            improve();
        }
        run_then_tidy({sink_stores, split_stores, split_loads, convert_ifs, use_value_ranges});
        run(cheapen_tests);
        run(remove_dead_code);
        finish_loops(manager_, context_, [&] { tidy(); });
        if (run(lower_divisions)) {
            run(number_values); // so that `simplify` sees which remainders share a quotient, and leaves them
        }
        run(lower_multiplications);
        run(share_addresses);
        tidy();
        run_then_tidy({move_code, simplify_flow});
        run(shorten_lives);
    }

private:
    bool run(FunctionPass pass) { return manager_.run(pass, context_); }

    bool run_all(std::initializer_list<FunctionPass> passes) {
        bool has_changed = false;
        for (const FunctionPass pass : passes) {
            has_changed |= run(pass);
        }
        return has_changed;
    }

    bool run_then_tidy(std::initializer_list<FunctionPass> passes) {
        const bool has_changed = run_all(passes);
        if (has_changed) {
            tidy();
        }
        return has_changed;
    }

    /// Each round costs as much as the first and finds less. So a stage begins no more once its rounds have looked at
    /// so many values, which only a huge function reaches.
    bool begin_round(std::size_t& values_seen) const {
        constexpr std::size_t budget = 250'000;
        return std::exchange(values_seen, values_seen + context_.function.temps.size()) < budget;
    }

    void tidy() {
        constexpr int max_rounds = 4;
        for (int round = 0; round < max_rounds && begin_round(values_tidied_); ++round) {
            if (!run_all({simplify, number_values, remove_dead_code, simplify_comparisons, simplify_flow})) {
                break;
            }
        }
    }

    void improve() {
        constexpr int max_rounds = 3;
        for (int round = 0; round < max_rounds && begin_round(values_improved_); ++round) {
            run(propagate_constants);
            tidy();
            bool has_changed = run_then_tidy({split_arrays, forward_loads, remove_dead_stores, evaluate_calls});
            has_changed |= run_then_tidy({use_value_ranges, thread_jumps});
            if (!has_changed) {
                break;
            }
        }
        if (run(reassociate)) {
            run_all({remove_dead_code, move_code});
            tidy();
        }
    }

    Manager& manager_;
    Context& context_;
    std::size_t values_tidied_ = 0;
    std::size_t values_improved_ = 0;
};

void run_stage(Manager& manager, void (Stages::*stage)()) {
    manager.for_each_function([&](Context& context) { (Stages(manager, context).*stage)(); });
}

bool trim_program(Manager& manager) {
    bool has_changed = false;
    for (const ProgramPass pass : {remove_unused, find_constant_objects, trim_arguments, localise_globals}) {
        has_changed |= manager.run(pass);
    }
    return has_changed;
}

} // namespace

void run_schedule(Manager& manager) {
    manager.run(remove_unused);
    manager.run(find_constant_objects);
    run_stage(manager, &Stages::prepare);
    trim_program(manager);
    run_stage(manager, &Stages::turn_recursion_into_loops);
    run_stage(manager, &Stages::absorb_callees);
    manager.run(remove_unused);
    manager.run(specialise);
    trim_program(manager);
    // A table is a side effect, so it comes after the calls with constant arguments have been worked out.
    manager.run(memoise_recursion);
    run_stage(manager, &Stages::work_on_loops);
    if (trim_program(manager)) {
        run_stage(manager, &Stages::use_trimmed_program);
    }
    run_stage(manager, &Stages::fit_to_target);
    manager.run(merge_output);
    manager.run(remove_unused);
}

} // namespace quadc::opt
