// If-conversion. Where the paths from a branch do a little arithmetic and then meet, it may be cheaper to run all of
// them and choose among the results. choice_plan.h finds the choices, choice_costs.h decides whether they pay, and
// this file rewrites the code.
//
// The rewrite is legal when the blocks form a region as branch_region.h describes, so that running all of them has no
// effect but the stores. Each phi of the join, and each stored element, then gets the value of the path that the tests
// would have taken. An ordered test of floats is never negated, because NaN fails its opposite too.
#include "opt/control/choice_costs.h"
#include "opt/edit/blocks.h"
#include "opt/edit/builder.h"
#include "opt/loops/analysis/vector_fit.h"
#include "opt/passes.h"

#include <iterator>
#include <set>

namespace quadc::opt {
namespace {

class IfConverter {
public:
    IfConverter(Context& context, const BranchRegion& region)
        : context_(context), function_(context.function), costs_(context.costs), region_(region),
          builder_(function_, branch_of(region.head()).position) {}

    void convert(const ChoicePlan& plan) {
        context_.program.remark(branch_of(region_.head()).position, "replaced this branch by arithmetic");
        move_sides_to_head();
        for (const Choice& choice : plan.choices) {
            results_.push_back(choice.step != 0 ? build_count(choice) : build_select(choice));
        }
        for (std::size_t index = 0; index < plan.phis.size(); ++index) {
            set_input(function_, function_.blocks[region_.join].quads[index],
                      {region_.head(), value_of(plan.phis[index])});
        }
        for (std::size_t index = 0; index < plan.stored.size(); ++index) {
            const Quad& store = region_.stores[index].store;
            builder_.store(store.type, store.arg1, store.arg2, value_of(plan.stored[index]));
        }
        builder_.place_at_end(region_.head());
        set_jump(function_.blocks[region_.head()], region_.join);
    }

private:
    const Quad& branch_of(BlockId block) const { return function_.blocks[block].terminator(); }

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
        if ((choice.if_true.operand.is_int(0) && choice.step < 0) ||
            region_.computes(context_.definitions(), choice.if_false.operand)) {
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
    std::vector<Operand> results_; ///< of the choices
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
        if (!region) {
            continue;
        }
        const ChoicePlan plan = plan_choices(context, *region);
        if (is_in_the_way_of_vectors(context, *region, fit_headers) ||
            is_cheaper_to_choose(context, *region, plan.choices)) {
            IfConverter(context, *region).convert(plan);
            has_changed = true;
        }
    }
    return change_if(has_changed, Change::Flow);
}

} // namespace quadc::opt
