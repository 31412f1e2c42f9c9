// What a pass is given: the program with the facts known about it, and one function with its analyses.
// The loops and the dominators are always up to date. Any other analysis is made when it is first asked for, and
// dropped when a pass reports a change that invalidates it.
#pragma once

#include "graph/dominators.h"
#include "opt/analysis/aliases.h"
#include "opt/analysis/ranges.h"
#include "opt/pipeline.h"

#include <fmt/format.h>

#include <optional>

namespace quadc::opt {

/// What a pass has done to a function. A pass that assigns a temporary twice also clears `Function::is_ssa`.
enum class Change : std::uint8_t { None, Quads, Flow };

inline Change& operator|=(Change& total, Change more) {
    return total = std::max(total, more);
}

constexpr Change change_if(bool has_changed, Change change = Change::Quads) {
    return has_changed ? change : Change::None;
}

/// Whether an access can reach so many elements past its base with no instruction to add them.
inline bool fits_offset(std::int64_t elements, const ir::Costs& costs) {
    return std::abs(elements) * std::max(costs.word_size, 1) <= costs.largest_immediate;
}

class Program {
public:
    Program(Module& program_module, const Options& program_options);

    Module& module;
    const Options& options;
    const ir::Costs& costs;
    std::string_view pass; ///< the one that is running

    /// These four are as `analyse` left them. They stay true, if not exact, while passes improve single functions.
    CallGraph call_graph;
    IdVector<FunctionId, Summary> summaries;
    IdVector<FunctionId, int> call_counts;
    ObjectSet constant_globals;

    void analyse();

    /// Asks whether so many quadruples may be added. The passes that copy code share one allowance, which keeps the
    /// size of the result and the time to compile it linear in the size of the program.
    bool may_grow(std::int64_t quads);

    /// The same for code that is moved, as when a function is inlined at its only call: that costs only time.
    bool may_move(std::int64_t quads);

    /// Whether the function is `main` and nothing calls it, so that it runs once, from the program's start to its end.
    bool runs_once(FunctionId function) const;

    /// What is left of the quadruples that may be executed at compile time.
    std::int64_t evaluation_steps = 1'000'000;

    template <typename... Arguments>
    void remark(Offset position, std::string_view pattern, const Arguments&... arguments) const {
        say(false, position, pattern, fmt::make_format_args(arguments...));
    }

    template <typename... Arguments>
    void missed(Offset position, std::string_view pattern, const Arguments&... arguments) const {
        say(true, position, pattern, fmt::make_format_args(arguments...));
    }

private:
    void say(bool is_missed, Offset position, std::string_view pattern, fmt::format_args arguments) const;

    std::int64_t allowance_ = 0;
    std::int64_t moving_allowance_ = 0;
};

/// Between passes the function is in SSA form and arranged as edit/arrange.h describes.
class Context {
public:
    /// Arranges the function. Adding a function to the module invalidates a context.
    Context(Program& whole_program, FunctionId function_id);

    /// For a function that is arranged already, and whose flow graph has not changed since `take_flow` gave this.
    Context(Program& whole_program, FunctionId function_id, Flow known_flow);
    Flow take_flow() && { return std::move(flow_); }

    Program& program;
    const ir::Costs& costs;
    const FunctionId id;
    Function& function;

    const Flow& flow() const { return flow_; }
    const graph::Dominators& dominators() const { return flow_.dominators(); }
    const IdVector<BlockId, double>& frequencies();
    const IdVector<TempId, Usage>& usage();
    const Ranges& ranges();

    /// A pass that adds or moves quadruples may record them here as it goes.
    Definitions& definitions();
    Aliases aliases() { return {program.module, program.summaries, id, definitions()}; }
    const Summary& summary_of(const Quad& call) const { return program.summaries[call.arg1.function()]; }
    const Function& callee_of(const Quad& call) const { return program.module.functions[call.arg1.function()]; }

    /// Whether a quadruple is a call that may start or stop a timer. No work moves across one, in either direction.
    bool is_timer_barrier(const Quad& quad) const { return quad.op == Op::Call && summary_of(quad).uses_timers; }

    /// Whether a quadruple is a call that does input or output, uses a timer, or may not return.
    bool is_observable(const Quad& quad) const { return quad.op == Op::Call && summary_of(quad).is_observable(); }

    /// Whether a quadruple writes memory, does input or output, or may not return.
    bool has_side_effects(const Quad& quad) const {
        return quad.op == Op::Store || (quad.op == Op::Call && summary_of(quad).has_side_effects());
    }

    /// A value as it is on an edge, seen through the phis at its end; or nothing if it is computed later.
    Operand value_on_edge(Operand value, Edge edge);

    /// Whether a block of a loop runs in every iteration that goes round again.
    bool runs_every_iteration(const Loop& loop, BlockId block) const {
        return dominators().dominates(block, loop.latch);
    }

    /// For a pass that has changed quadruples but recorded each one: the next `settle` need not drop the definitions.
    Change keeping_definitions(Change change) {
        keeps_definitions_ = change == Change::Quads;
        return change;
    }

    /// Restores the function's form and drops the invalid analyses. This follows each pass.
    void settle(Change change);

    /// Tables indexed by temporaries should not be mostly holes. This comes before each pass.
    void renumber_if_sparse();

private:
    Flow flow_;
    std::optional<IdVector<BlockId, double>> frequencies_;
    std::optional<Definitions> definitions_;
    std::optional<IdVector<TempId, Usage>> usage_;
    std::optional<Ranges> ranges_;
    bool ranges_assume_wrapping_ = false;
    bool keeps_definitions_ = false;
};

} // namespace quadc::opt
