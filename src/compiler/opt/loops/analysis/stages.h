// What interchange, tiling and unroll-and-jam have in common: they let several iterations of an outer loop run in step.
//
// Some inner loops cut the outer loop's body into *stages*. With one inner loop there are three: the code before it,
// the loop itself, and the code after it. In the new order, all the iterations run one stage before any runs the next.
// In a stage that is an inner loop, all of them run one of its iterations before any runs the next.
#pragma once

#include "opt/loops/analysis/dependence.h"

namespace quadc::opt {

class Stages {
public:
    /// The outer loop is the nest's first. The inner loops are in the order of their headers, and `can_run_in_step`
    /// must hold for each. If there are several, each must run in every iteration of the loop around it, which must be
    /// the outer loop or another of them.
    Stages(const Nest& nest, std::vector<Loop> inner_loops);

    /// Whether a loop lies inside the nest's first one, leaves only at its latch, and has the same trip count each
    /// time.
    static bool can_run_in_step(const Nest& nest, const Loop& inner);

    const Loop& outer() const { return outer_; }
    const std::vector<Loop>& inner_loops() const { return inner_loops_; }

    /// Stages are numbered from 0. A block on a path that skips the inner loop is in the last stage.
    int stage_of(BlockId block) const { return stages_[block.index() - outer_.header.index()]; }
    int last_stage() const { return 2 * static_cast<int>(inner_loops_.size()); }

    /// The edges from the first stage that skip the inner loop.
    const std::vector<Edge>& skips() const { return skips_; }

private:
    Loop outer_;
    std::vector<Loop> inner_loops_;
    std::vector<int> stages_;
    std::vector<Edge> skips_;
};

/// An integer induction variable of the nest's first loop, or null.
const InductionVariable* outer_induction_variable(const Nest& nest, Operand phi);

/// Whether a phi of an inner loop is an induction variable that takes the same values in each outer iteration.
bool is_shared(const Nest& nest, Operand phi);

/// Whether a phi of the outer loop is used before the last stage.
bool is_needed_early(const Function& function, const Stages& stages, TempId phi);

/// Adds the conditions under which every loop of the nest ends. A trap may then change places with any of them.
bool require_termination(const Nest& nest, Conditions& conditions);

/// The first store whose order with another access may change if iterations run in step that are less than `width`
/// apart, or any distance apart if there is no width. If there is none, the conditions of the proof are added.
const Reference* find_reordered_store(const Nest& nest, const Stages& stages, std::optional<int> width,
                                      Conditions& conditions);

} // namespace quadc::opt
