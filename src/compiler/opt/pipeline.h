// The optimiser as the driver sees it: one call, and the means to watch it work.
#pragma once

#include "ir/costs.h"
#include "ir/module.h"
#include "support/trace.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::opt {

/// What a pass did at a place in the source, or why it left a likely thing undone.
struct Remark {
    std::string_view pass;
    bool is_missed = false;
    Offset position = no_offset;
    std::string text;
};

/// One application of one pass, to one function or to the whole module.
struct PassRun {
    std::string_view pass;
    std::string function{}; ///< empty for the whole module
};

struct Options {
    int level = 0;
    ir::Costs costs{};
    bool verify = false; ///< check the quadruples after every pass that changes them

    std::vector<std::string> passes{};   ///< if any, just these run, in this order, whatever the level
    std::vector<std::string> disabled{}; ///< these never run
    std::size_t max_runs = SIZE_MAX;     ///< runs after so many are skipped; the result is still a correct program

    std::vector<std::string> print_after{};        ///< passes, or "all", whose changes are handed to `print`
    bool print_difference = false;                 ///< only the lines that changed, marked with - and +
    std::function<void(std::string_view)> print{}; ///< takes whole lines
    std::function<void(const Remark&)> remark{};   ///< empty when nobody is listening
    Trace trace{};                                 ///< one step for each run that changed something
    bool time_passes = false;

    /// Called after each run that changed something. The functions may be in SSA form.
    std::function<void(const PassRun&, const ir::Module&)> observer{};

    bool is_optimising() const { return level > 0 || !passes.empty(); }
};

struct PassTime {
    std::string_view pass;
    double seconds = 0;
    std::size_t runs = 0;
    std::size_t changes = 0; ///< the runs that changed something
};

struct Report {
    std::size_t run_count = 0;     ///< at most `max_runs`
    PassRun last_run{};            ///< so with `max_runs` at n, this names the nth
    std::vector<PassTime> times{}; ///< if asked for: the passes that ran, slowest first
};

/// Improves a module that the verifier accepts. The result has no phis; at level 0 nothing else changes.
/// Throws UsageError, with the nearest name, if the options name a pass that does not exist or disable a required one.
Report optimise(ir::Module& module, const Options& options);

/// The text of `--list-passes`: each pass with its first level and a line about it.
std::string describe_passes();

/// The text of `--time-passes`.
std::string describe_times(const Report& report);

/// "FILE:LINE:COLUMN: remark: text [pass]" or "... missed: ...", with a newline.
std::string describe_remark(const Remark& remark, const Source& source);

} // namespace quadc::opt
