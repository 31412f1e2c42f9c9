// If-conversion. Where the paths from a branch do a little arithmetic and then meet, it may be cheaper to run all of
// them and choose among the results. The target's costs decide. Both ways of a branch are taken to be equally likely,
// and a branch that tests data is charged for its mispredictions.
//
// The rewrite is legal when the blocks form a region as branch_region.h describes, so that running all of them has no
// effect but the stores. Each phi of the join, and each stored element, then gets the value of the path that the tests
// would have taken. An ordered test of floats is never negated, because NaN fails its opposite too.
#include "opt/analysis/prediction.h"
#include "opt/control/branch_region.h"
#include "opt/edit/blocks.h"
#include "opt/edit/builder.h"
#include "opt/loops/analysis/vector_fit.h"
#include "opt/passes.h"

#include <functional>
#include <iterator>
#include <set>
#include <utility>

namespace quadc::opt {
namespace {

/// What the paths from some block deliver: one operand, or else the result of a choice that is still to be built.
struct Outcome {
    Operand operand{};
    std::size_t choice = 0;

    bool is_chosen() const { return operand.is_none(); }
    bool is_constant() const { return !is_chosen() && !operand.is_temp(); }
    bool operator==(const Outcome&) const = default;
};

/// A choice between two outcomes by the test that ends a block.
struct Choice {
    BlockId block;
    Outcome if_true;
    Outcome if_false;
    Type type;
    int step = 0; ///< 1 or -1 if the result is to be the second outcome plus this times the test's 0 or 1
};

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

class IfConverter {
public:
    IfConverter(Context& context, const BranchRegion& region)
        : context_(context), function_(context.function), costs_(context.costs), region_(region),
          builder_(function_, branch_of(region.head()).position) {}

    bool convert(bool allows_vectors) {
        std::vector<Outcome> outcomes;
        for (const Quad& phi : phis(function_.blocks[region_.join])) {
            outcomes.push_back(plan_phi(phi));
        }
        std::vector<Outcome> stored;
        for (std::size_t index = 0; index < region_.stores.size(); ++index) {
            stored.push_back(plan_store(index));
        }
        if (!allows_vectors && !is_worthwhile()) {
            return false;
        }
        context_.program.remark(branch_of(region_.head()).position, "replaced this branch by arithmetic");
        move_sides_to_head();
        for (const Choice& choice : choices_) {
            results_.push_back(choice.step != 0 ? build_count(choice) : build_select(choice));
        }
        for (std::size_t index = 0; index < outcomes.size(); ++index) {
            set_input(function_, function_.blocks[region_.join].quads[index],
                      {region_.head(), value_of(outcomes[index])});
        }
        for (std::size_t index = 0; index < stored.size(); ++index) {
            const Quad& store = region_.stores[index].store;
            builder_.store(store.type, store.arg1, store.arg2, value_of(stored[index]));
        }
        builder_.place_at_end(region_.head());
        set_jump(function_.blocks[region_.head()], region_.join);
        return true;
    }

private:
    const Quad& branch_of(BlockId block) const { return function_.blocks[block].terminator(); }

    bool is_made_in_side(Operand value) const {
        const BlockId block = context_.definitions().block(value);
        return block != region_.head() && region_.contains(block);
    }

    // Planning

    Outcome plan_phi(const Quad& phi) {
        return plan_choices(phi.type, [&](Edge edge) {
            return edge.to == region_.join ? input_from(function_, phi, edge.from) : Operand();
        });
    }

    Outcome plan_store(std::size_t index) {
        return plan_choices(ir::value_type(region_.stores[index].store.type), [&](Edge edge) {
            if (edge.to == region_.join) {
                return region_.stores[index].old_value;
            }
            const std::vector<Quad> stores = stores_in(function_.blocks[edge.to]);
            return stores.empty() ? Operand() : stores[index].result;
        });
    }

    /// Works backward from the join. `value_on` gives the value of all the paths through an edge, if that settles it.
    Outcome plan_choices(Type type, const std::function<Operand(Edge)>& value_on) {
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
        choices_.push_back(choice);
        return {.choice = choices_.size() - 1};
    }

    /// Two values that differ by one are the lesser plus a comparison's 0 or 1.
    int step_of(const Choice& choice) const {
        if (choice.type != Type::I32 || choice.if_true.is_chosen() || choice.if_false.is_chosen()) {
            return 0;
        }
        // The other relations take two instructions to become 0 or 1, and a short branch over an addition takes one.
        const Relation relation = branch_of(choice.block).relation;
        const Relation counted = is_made_in_side(choice.if_false.operand) ? ir::negated(relation) : relation;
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

    // Costs

    bool is_worthwhile() const {
        const auto uses_floats = [&](const Choice& choice) {
            return choice.type == Type::F32 || branch_of(choice.block).type == Type::F32;
        };
        if (costs_.misprediction == 0 && std::ranges::any_of(choices_, uses_floats)) {
            return false;
        }
        return cost_of_choosing() < cost_of_branching();
    }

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
            cost += costs_.store + (region_.stores_conditionally() && may_delay_loads(each.store) ? 1 : 0);
        }
        for (const Choice& choice : choices_) {
            cost += cost_of(choice);
        }
        return cost;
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
            return is_made_in_side(value) && quad.type == Type::I32 && speculation_cost(quad, costs_) == 1;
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

    // Rewriting

    void move_sides_to_head() {
        std::vector<Quad> moved;
        for (const BlockId side : region_.sides()) {
            const std::vector<Quad>& quads = function_.blocks[side].quads;
            std::copy_if(quads.begin(), quads.end() - 1, std::back_inserter(moved),
                         [](const Quad& quad) { return quad.op != Op::Store; });
        }
        insert_before_terminator(function_.blocks[region_.head()], moved);
    }

    Operand value_of(const Outcome& outcome) const {
        return outcome.is_chosen() ? results_[outcome.choice] : outcome.operand;
    }

    /// 1 if the branch's relation has that truth value, and otherwise 0.
    Operand build_flag(const Quad& branch, bool holds) {
        if (!holds && branch.type == Type::F32) {
            return builder_.make(Op::Xor, build_flag(branch, true), constant(1));
        }
        const Relation relation = holds ? branch.relation : ir::negated(branch.relation);
        return builder_.compare(relation, branch.arg1, branch.arg2, branch.type);
    }

    Operand build_count(const Choice& choice) {
        const Quad& branch = branch_of(choice.block);
        // Start from the value that is available without its side's arithmetic.
        if ((choice.if_true.operand.is_int(0) && choice.step < 0) || is_made_in_side(choice.if_false.operand)) {
            return builder_.add_multiple(choice.if_true.operand, build_flag(branch, false), -choice.step);
        }
        return builder_.add_multiple(choice.if_false.operand, build_flag(branch, true), choice.step);
    }

    Operand build_select(const Choice& choice) {
        using enum Relation;
        const Quad& branch = branch_of(choice.block);
        const Relation relation = branch.relation;

        // Each target computes these relations in one instruction, and their opposites in two.
        const bool is_direct = branch.type == Type::F32 || relation == NotEqual || relation == Less ||
                               relation == Greater || relation == Below || relation == Above;
        const bool is_difference = is_equality(relation) && branch.type == Type::I32 && costs_.misprediction == 0;
        const Operand condition =
            is_difference ? builder_.make(Op::Xor, branch.arg1, branch.arg2) : build_flag(branch, is_direct);
        return builder_.select(condition, value_of(is_direct ? choice.if_true : choice.if_false),
                               value_of(is_direct ? choice.if_false : choice.if_true), choice.type);
    }

    Context& context_;
    Function& function_;
    const ir::Costs& costs_;
    const BranchRegion& region_;
    Builder builder_;
    std::vector<Choice> choices_; ///< each after those whose results it needs
    std::vector<Operand> results_;
};

/// Whether the region holds all the branches in the body of a loop that suits vectors.
bool is_in_the_way_of_vectors(Context& context, const BranchRegion& region, const std::set<BlockId>& fit_headers) {
    const LoopId id = context.flow().loop_of(region.head());
    if (!id) {
        return false;
    }
    const Loop& loop = context.flow().loops()[id];
    if (!fit_headers.contains(loop.header)) {
        return false;
    }
    for (const BlockId block : loop.blocks()) {
        if (block != loop.latch && !region.contains(block) && context.function.blocks[block].successor_count() > 1) {
            return false;
        }
    }
    return true;
}

} // namespace

Change convert_ifs(Context& context) {
    if (!context.flow().is_reducible() || !context.costs.has_bit_operations) {
        return Change::None;
    }
    bool has_changed = false;
    context.definitions(); // made before anything moves
    std::set<BlockId> fit_headers;
    for (const Loop& loop : context.flow().loops()) {
        if (loop.header != loop.latch && suits_vectors(context, loop)) {
            fit_headers.insert(loop.header);
        }
    }

    // Backward, so that an inner branch is judged alone before the one around it.
    for (std::size_t index = context.function.blocks.size(); index-- > 0;) {
        const std::optional<BranchRegion> region = find_branch_region(context, BlockId(index));
        has_changed |=
            region && IfConverter(context, *region).convert(is_in_the_way_of_vectors(context, *region, fit_headers));
    }
    return change_if(has_changed, Change::Flow);
}

} // namespace quadc::opt
