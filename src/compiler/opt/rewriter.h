// The base of the peephole passes, which visit each quadruple once, in order, and may replace it by something better.
// Folding can turn a branch into a jump, so a pass must report the change that `sweep` returns.
#pragma once

#include "opt/context.h"
#include "opt/edit/builder.h"

namespace quadc::opt {

/// Copies are propagated and constants folded on the way. What `improve` builds goes before the current quadruple,
/// and is itself offered to `improve`.
class Rewriter : protected Builder {
public:
    explicit Rewriter(Context& context);

    Change sweep();

protected:
    /// What `improve` returns to delete a quadruple that has no result.
    static constexpr Operand deleted = constant(0);

    /// Sees a quadruple whose arguments are up to date, but for a phi's from later blocks. Returns the value that is
    /// to stand for it, or else nothing, and then it stays with any changes made to it.
    virtual Operand improve(Quad& quad) = 0;

    /// A pass that looks at only a few kinds of quadruple can say so here. The sweep is then quicker over the others.
    virtual bool may_improve(const Quad&) const { return true; }

    virtual void enter_block() {}
    virtual void leave_block() {}

    /// Turns the current block's branch into a jump.
    void decide_branch(Quad& branch, bool holds);

    /// Whether no timer call comes between a value's quadruple and the current one, in the order of the blocks.
    bool is_timed_alike(Operand value) const;

    /// Whether the current quadruple may take over the work of computing the value: that seems to be its only use, and
    /// they are timed alike. The count of uses is an estimate, so it must not decide what a program computes.
    bool may_absorb(Operand value) const;

    /// The analyses know only the old temporaries. This gives the one that a new value has replaced, or else the value.
    Operand original(Operand value) const;

    Context& context_;
    Definitions& definitions_;
    BlockId block_;
    Change change_ = Change::None;

private:
    Operand append(const Quad& given) final;
    void keep(const Quad& quad);
    void count_timer_calls(const Quad& quad);
    Operand resolved(Operand value) const;
    void replace(TempId temp, Operand value, TempId first_new);

    IdVector<TempId, Operand> replacements_; ///< for the old temporaries
    IdVector<TempId, TempId> originals_;     ///< for the new ones
    int depth_ = 0;                          ///< of the calls of `improve`
    int timer_calls_ = 0;                    ///< how many the sweep has passed
    IdVector<TempId, int> timer_calls_before_;
};

} // namespace quadc::opt
