// Binary search over the number of pass runs that the optimiser is allowed.
#include "machines/bisect.h"

#include "ir/link.h"
#include "support/difference.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace quadc::machines {
namespace {

bool behave_alike(const Outcome& one, const Outcome& other) {
    return one.has_exited == other.has_exited && one.status == other.status && one.output == other.output;
}

std::string describe_difference(const Outcome& before, const Outcome& after) {
    if (before.has_exited != after.has_exited) {
        return before.has_exited ? "it then fails:\n" + after.errors : "before that it failed:\n" + before.errors;
    }
    return first_differing_line(split(before.output, '\n'), split(after.output, '\n'))
        .value_or(fmt::format("the exit status changes from {} to {}\n", before.status, after.status));
}

/// A wrong pass may make a loop endless, so later runs get ten times what the first one took, and a little more.
RunOptions limits_after(const Outcome& first, std::chrono::duration<double> elapsed) {
    RunOptions limits;
    limits.simulation.max_steps = 10 * first.steps + 1'000'000;
    limits.simulation.max_output = 10 * first.output.size() + 1'000'000;
    limits.seconds = 10 * elapsed.count() + 5;
    return limits;
}

} // namespace

Bisection bisect(const std::function<BisectionStep(std::size_t runs, const RunOptions& limits)>& run_first) {
    const auto start = std::chrono::steady_clock::now();
    const Outcome expected = run_first(0, {}).outcome;
    const RunOptions limits = limits_after(expected, std::chrono::steady_clock::now() - start);

    BisectionStep bad = run_first(SIZE_MAX, limits);
    const std::size_t total = bad.passes.run_count;
    if (behave_alike(expected, bad.outcome)) {
        return {false, fmt::format("no pass changes the result ({} runs of passes)\n", total)};
    }
    for (std::size_t good_runs = 0, bad_runs = total; good_runs + 1 < bad_runs;) {
        const std::size_t middle = (good_runs + bad_runs) / 2;
        if (BisectionStep step = run_first(middle, limits); behave_alike(expected, step.outcome)) {
            good_runs = middle;
        } else {
            bad_runs = middle;
            bad = std::move(step);
        }
    }
    const opt::PassRun& culprit = bad.passes.last_run;
    return {true,
            fmt::format("the result first changes after the pass '{}' on {} (run {} of {}):\n{}"
                        "Either the pass is wrong, or the program relies on something undefined: "
                        "'quadc run --check' tells which.\n",
                        culprit.pass, culprit.function.empty() ? "the whole program" : "'" + culprit.function + "'",
                        bad.passes.run_count, total, describe_difference(expected, bad.outcome))};
}

bool reads_input(const ir::Module& module) {
    // Only the library routines that read input return a value.
    return std::ranges::any_of(ir::called_externals(module),
                               [&](ir::FunctionId id) { return module.functions[id].return_type != ir::Type::Void; });
}

Bisection bisect(const ir::Module& module, const Source& source, const compiler::Options& options,
                 const std::string& input) {
    return bisect([&](std::size_t runs, const RunOptions& limits) {
        compiler::Options limited = options;
        limited.optimiser.max_runs = runs;
        opt::Report passes;
        ir::Module optimised = compiler::optimise(module, limited, &passes);
        return BisectionStep{run_quietly(std::move(optimised), source, options, input, limits), std::move(passes)};
    });
}

} // namespace quadc::machines
