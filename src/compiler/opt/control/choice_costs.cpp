// Both ways of a branch are taken to be equally likely, and a branch that tests data is charged for its mispredictions.
#include "opt/control/choice_costs.h"

#include "opt/analysis/prediction.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace quadc::opt {
namespace {

/// What a quadruple adds to straight-line code, where other work can fill some of the time that it takes.
double speculation_cost(const Quad& quad, const ir::Costs& costs) {
    const bool is_by_power = quad.arg2.is_int() && exact_log2(quad.arg2.int_value()) > 0;
    const int multiply = costs.overlaps_arithmetic ? 2 : costs.multiply;
    if (quad.type == Type::F32 && ir::is_pure(quad.op) && quad.op != Op::Select) {
        return quad.op == Op::Div ? costs.divide : costs.multiply;
    }
    switch (quad.op) {
    case Op::Mul: return is_by_power ? 1 : multiply;
    case Op::Div: return is_by_power ? 3 : multiply + 3;
    case Op::Rem: return is_by_power ? 3 : 2 * multiply + 3;
    case Op::Load: return costs.load;
    case Op::Select: return costs.select;
    case Op::Compare: return costs.has_short_branches ? 0 : 1; // a short branch makes the comparison itself
    case Op::Store: return costs.store;
    default: return ir::is_terminator(quad.op) ? 0 : 1;
    }
}

class ChoiceCosts {
public:
    ChoiceCosts(Context& context, const BranchRegion& region, const std::vector<Choice>& choices)
        : context_(context), function_(context.function), costs_(context.costs), region_(region), choices_(choices) {}

    bool is_worthwhile() const {
        const auto uses_floats = [&](const Choice& choice) {
            return choice.type == Type::F32 || branch_of(choice.block).type == Type::F32;
        };
        if (costs_.misprediction == 0 && std::ranges::any_of(choices_, uses_floats)) {
            return false;
        }
        return cost_of_choosing() < cost_of_branching();
    }

private:
    const Quad& branch_of(BlockId block) const { return function_.blocks[block].terminator(); }

    double work_in(BlockId id) const {
        double work = 0;
        for (const Quad& quad : function_.blocks[id].quads) {
            work += speculation_cost(quad, costs_);
        }
        return work;
    }

    double cost_of_choosing() const {
        double cost = 0;
        for (const BlockId id : region_.blocks) {
            const Quad& branch = branch_of(id);
            const bool is_flag = is_equality(branch.relation) && branch.arg2.is_int(0);
            cost += branch.op == Op::Branch && !is_flag && !costs_.has_short_branches ? 1 : 0;
            cost += id == region_.head()
                        ? 0
                        : work_in(id) - static_cast<double>(costs_.store * std::ssize(stores_in(function_.blocks[id])));
        }
        for (const RegionStore& each : region_.stores) {
            cost += cost_of_storing_always(each.store);
        }
        for (const Choice& choice : choices_) {
            cost += cost_of(choice);
        }
        return cost;
    }

    /// Later loads now wait for the store in every iteration. On an in-order processor this is a gain: the loads
    /// also waited for its branch, and the unroller can move a store past them only if it always runs.
    double cost_of_storing_always(const Quad& store) const {
        if (!region_.stores_conditionally() || !may_delay_loads(store)) {
            return costs_.store;
        }
        return costs_.store + (costs_.overlaps_in_order() ? -1 : 1);
    }

    /// Whether the loads of the next iterations may have to wait for the store, because they may read its element.
    bool may_delay_loads(const Quad& store) const {
        constexpr std::size_t max_blocks = 8;
        const LoopId id = context_.flow().loop_of(region_.head());
        if (!id) {
            return true;
        }
        const Loop& loop = context_.flow().loops()[id];
        if (loop.latch.index() - loop.header.index() >= max_blocks) {
            return true;
        }
        const Aliases aliases = context_.aliases();
        const Location stored = aliases.locate(store);
        bool may_delay = false;
        for_each_quad(function_, loop, [&](const Quad& quad) {
            if (quad.op == Op::Load) {
                const Location loaded = aliases.locate(quad);
                may_delay |= !loaded.is_beside(stored) && aliases.may_alias(loaded, stored);
            }
        });
        return may_delay;
    }

    double cost_of(const Choice& choice) const {
        const Quad& branch = branch_of(choice.block);
        if (choice.step != 0) {
            return is_equality(branch.relation) || costs_.has_short_branches ? 1 : 0;
        }
        const bool takes_tested =
            std::minmax(choice.if_true.operand, choice.if_false.operand) == std::minmax(branch.arg1, branch.arg2);
        if (costs_.has_min_max && choice.type == Type::I32 && takes_tested) {
            return 1;
        }
        // A short branch can skip the addition itself, and then needs no copy.
        const auto is_skipped = [&](Operand value) {
            const Quad quad = context_.definitions().of(value);
            return region_.computes(context_.definitions(), value) && quad.type == Type::I32 &&
                   speculation_cost(quad, costs_) == 1;
        };
        const bool saves_copy =
            costs_.has_short_branches && (is_skipped(choice.if_true.operand) || is_skipped(choice.if_false.operand));
        return costs_.select + constants_in(choice) / 2.0 - (saves_copy ? 1 : 0);
    }

    static int constants_in(const Choice& choice) {
        return (choice.if_true.is_constant() ? 1 : 0) + (choice.if_false.is_constant() ? 1 : 0);
    }

    double cost_of_branching() const {
        std::vector<double> chances(region_.blocks.size() + 1); // that each block runs; the last is for the join
        chances.front() = 1;
        double cost = 0;
        bool has_busy_side = false;
        for (std::size_t index = 0; index < region_.blocks.size(); ++index) {
            const BlockId id = region_.blocks[index];
            const Block& block = function_.blocks[id];
            for (const BlockId successor : block.successors()) {
                chances[region_.index_of(successor)] += chances[index] / static_cast<double>(block.successor_count());
            }
            cost += index == 0 ? 0 : chances[index] * work_in(id);
            if (block.successor_count() == 2) {
                cost += chances[index] * cost_of_branch(id);
            } else if (size_of(block) > 0 && std::exchange(has_busy_side, true)) {
                cost += chances[index] * costs_.branch; // all sides but one must jump to the join
            }
        }
        for (const Choice& choice : choices_) { // the copies on the edges
            const int constants = constants_in(choice);
            const double copies = constants == 2 ? 1.5 : !has_busy_side || constants == 1 ? 0.5 : 0;
            cost += chances[region_.index_of(choice.block)] * copies;
        }
        return cost;
    }

    double cost_of_branch(BlockId id) const {
        const Quad& branch = branch_of(id);
        const bool is_ordered = !is_equality(branch.relation) && !branch.arg2.is_int(0);
        const double cost = costs_.branch + (is_ordered ? costs_.ordered_branch : 0);
        if (costs_.misprediction == 0) {
            return cost;
        }
        // On a pipelined processor, a branch also keeps the instructions on its two sides from overlapping.
        constexpr double lost_overlap = 1;
        return cost + lost_overlap + chance_of_missing(id) * costs_.misprediction;
    }

    double chance_of_missing(BlockId id) const {
        const BlockId side = region_.blocks.back();
        if (region_.blocks.size() == 2 && choices_.size() == 1 && size_of(function_.blocks[side]) <= 1) {
            // `if (x < a[i]) a[i] = x` stores less and less often.
            if (region_.stores_conditionally() || (costs_.has_short_branches && work_in(side) <= costs_.multiply)) {
                return 0;
            }
        }
        return chance_of_misprediction(function_, context_.flow(), context_.definitions(), id);
    }

    Context& context_;
    const Function& function_;
    const ir::Costs& costs_;
    const BranchRegion& region_;
    const std::vector<Choice>& choices_;
};

} // namespace

bool is_cheaper_to_choose(Context& context, const BranchRegion& region, const std::vector<Choice>& choices) {
    return ChoiceCosts(context, region, choices).is_worthwhile();
}

} // namespace quadc::opt
