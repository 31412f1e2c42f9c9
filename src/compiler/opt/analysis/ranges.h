// Value-range analysis: an interval for each integer, narrowed at each place by the branches that lead there.
#pragma once

#include "opt/analysis/definitions.h"
#include "opt/analysis/flow.h"
#include "opt/analysis/interval.h"

namespace quadc::opt {

class Ranges {
public:
    /// If the target's integers do not wrap, the intervals are those of `unbounded`.
    Ranges(const Function& function, const Flow& flow, const Definitions& definitions, bool wraps = true);

    /// Contains every result that the operation can have on the target.
    Interval results_of(Op op, Interval left, Interval right) const {
        return wraps_ ? apply(op, left, right) : apply_unbounded(op, left, right);
    }

    /// The values that an integer may have in a block. Empty only if the block never runs.
    Interval at(Operand value, BlockId block) const { return at(value, block, true); }

    /// Whether a relation between integers holds in a block, if that is known.
    std::optional<bool> decide(Operand left, Relation relation, Operand right, BlockId block) const;
    bool proves(Operand left, Relation relation, Operand right, BlockId block) const {
        return decide(left, relation, right, block).value_or(false);
    }

    /// The same for control that goes along an edge.
    std::optional<bool> decide_on_edge(Operand left, Relation relation, Operand right, Edge edge) const;

    /// Whether a branch on the way to the block has found the value's low bits to be zero.
    bool is_multiple_of(Operand value, std::int32_t power_of_two, BlockId block) const;

private:
    /// In the blocks that `block` dominates, some temporary stands in the relation to `other`.
    struct Fact {
        BlockId block;
        Relation relation = Relation::Equal;
        Operand other;
    };

    void collect_facts();
    std::optional<Fact> fact_on_edge(Operand value, Edge edge) const;
    std::span<const Fact> facts_before(Operand value, BlockId block) const;

    Interval on_target(Interval interval) const { return wraps_ ? interval : unbounded(interval); }
    Interval anywhere(Operand value) const;
    Interval at(Operand value, BlockId block, bool narrows_others) const;
    Interval narrowed_by_facts(Operand value, BlockId block, bool narrows_others) const;
    Interval on_edge(Operand value, Edge edge) const;
    Interval given(Operand value, const Quad& test, BlockId block, int depth) const;
    Interval evaluate_choice(const Quad& choice, BlockId block) const;
    Interval evaluate(const Quad& quad, BlockId block) const;

    enum class Phase : std::uint8_t { Widen, GiveUp, Narrow };
    bool update(BlockRange blocks, Phase phase);
    void solve(BlockRange blocks);

    std::optional<bool> decide_directly(Operand left, Relation relation, Operand right, BlockId block) const;
    std::optional<bool> decide_by_inputs(Operand phi, Relation relation, Operand right) const;

    const Function& function_;
    const Flow& flow_;
    const graph::Dominators& dominators_;
    const Definitions& definitions_;
    bool wraps_;
    Groups<TempId, Fact> facts_;
    Groups<TempId, Fact> zero_masks_; ///< `other` has bits that are zero in the temporary
    IdVector<TempId, Interval> intervals_;
};

} // namespace quadc::opt
