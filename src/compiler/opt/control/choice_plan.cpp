// Follows each value backward from the join, and adds a choice at each test whose two sides deliver different values.
#include "opt/control/choice_plan.h"

#include "opt/analysis/linear.h"
#include "opt/edit/blocks.h"

#include <functional>
#include <utility>

namespace quadc::opt {
namespace {

class ChoicePlanner {
public:
    ChoicePlanner(Context& context, const BranchRegion& region)
        : context_(context), function_(context.function), costs_(context.costs), region_(region) {}

    ChoicePlan plan() {
        for (const Quad& phi : phis(function_.blocks[region_.join])) {
            plan_.phis.push_back(plan_phi(phi));
        }
        for (std::size_t index = 0; index < region_.stores.size(); ++index) {
            plan_.stored.push_back(plan_store(index));
        }
        return std::move(plan_);
    }

private:
    Outcome plan_phi(const Quad& phi) {
        return plan_value(phi.type, [&](Edge edge) {
            return edge.to == region_.join ? input_from(function_, phi, edge.from) : Operand();
        });
    }

    Outcome plan_store(std::size_t index) {
        return plan_value(ir::value_type(region_.stores[index].store.type), [&](Edge edge) {
            if (edge.to == region_.join) {
                return region_.stores[index].old_value;
            }
            const std::vector<Quad> stores = stores_in(function_.blocks[edge.to]);
            return stores.empty() ? Operand() : stores[index].result;
        });
    }

    /// Works backward from the join. `value_on` gives the value of all the paths through an edge, if that settles it.
    Outcome plan_value(Type type, const std::function<Operand(Edge)>& value_on) {
        std::vector<Outcome> outcomes(region_.blocks.size() + 1); // the last is for the join
        for (std::size_t index = region_.blocks.size(); index-- > 0;) {
            const BlockId id = region_.blocks[index];
            const auto outcome_by = [&](BlockId target) {
                const Operand value = value_on({id, target});
                return value.is_none() ? outcomes[region_.index_of(target)] : Outcome{value};
            };
            const auto [first, second] = function_.blocks[id].targets;
            outcomes[index] =
                second ? add_choice({id, outcome_by(first), outcome_by(second), type}) : outcome_by(first);
        }
        return outcomes.front();
    }

    Outcome add_choice(Choice choice) {
        if (choice.if_true == choice.if_false) {
            return choice.if_true;
        }
        choice.step = step_of(choice);
        plan_.choices.push_back(choice);
        return {.choice = plan_.choices.size() - 1};
    }

    /// Two values that differ by one are the lesser plus a comparison's 0 or 1.
    int step_of(const Choice& choice) const {
        if (choice.type != Type::I32 || choice.if_true.is_chosen() || choice.if_false.is_chosen()) {
            return 0;
        }
        // The other relations take two instructions to become 0 or 1, and a short branch over an addition takes one.
        const Relation relation = function_.blocks[choice.block].terminator().relation;
        const Relation counted =
            region_.computes(context_.definitions(), choice.if_false.operand) ? ir::negated(relation) : relation;
        if (costs_.has_short_branches && counted != Relation::Less && counted != Relation::Greater &&
            !choice.if_true.is_constant()) {
            return 0;
        }
        Linear difference = Linear::of(choice.if_true.operand, context_.definitions(), region_.head());
        const bool is_known =
            difference.add(Linear::of(choice.if_false.operand, context_.definitions(), region_.head()), -1) &&
            difference.is_constant();
        return is_known && (difference.offset == 1 || difference.offset == -1) ? difference.offset : 0;
    }

    Context& context_;
    const Function& function_;
    const ir::Costs& costs_;
    const BranchRegion& region_;
    ChoicePlan plan_;
};

} // namespace

ChoicePlan plan_choices(Context& context, const BranchRegion& region) {
    return ChoicePlanner(context, region).plan();
}

} // namespace quadc::opt
