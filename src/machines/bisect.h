// Finds the pass that changes what a program does.
#pragma once

#include "machines/run.h"

namespace quadc::machines {

struct Bisection {
    bool has_difference = false;
    std::string report;
};

struct BisectionStep {
    Outcome outcome;
    opt::Report passes;
};

/// Runs the program with no pass and with all of them, and if the two differ searches for the first run of a pass
/// after which they do. `run_first` compiles with at most so many runs, and runs the result within the given limits.
Bisection bisect(const std::function<BisectionStep(std::size_t runs, const RunOptions& limits)>& run_first);

/// Whether the program may read its input, which must then be stored so that the program can run several times.
bool reads_input(const ir::Module& module);

/// Bisects a module from `read_program`, on its target and with that input.
Bisection bisect(const ir::Module& module, const Source& source, const compiler::Options& options,
                 const std::string& input);

} // namespace quadc::machines
