// SSA construction by the algorithm of Cytron, Ferrante, Rosen, Wegman and Zadeck: a phi at each block of a variable's
// iterated dominance frontier, then renaming along the dominator tree. A phi gets its inputs only once something is
// seen to use it, which gives pruned SSA form.
//
// The size of SSA form can be quadratic: n variables may each need a phi at n joins. So the phis have a budget that is
// linear in the size of the function, and a variable that does not fit is kept in memory.
//
// The rewrite is legal when each variable either gets a phi at every block of its iterated dominance frontier where it
// is live, or is moved to memory entirely. The budget only chooses between the two.
#include "opt/edit/ssa.h"

#include "graph/frontiers.h"
#include "opt/edit/blocks.h"
#include "opt/edit/demotion.h"

#include <utility>

namespace quadc::opt {
namespace {

/// What a function does with one variable.
struct References {
    std::span<const BlockId> assigning_blocks;
    std::span<const BlockId> reading_blocks; ///< those that read it before they assign it
    std::int64_t count;                      ///< of its assignments and uses
};

/// Decides where variables get phis. Each variable has a budget in proportion to its references, and what it needs
/// beyond that comes from one reserve for the function. Examining an edge costs one, and so does an input of a phi.
class PhiPlacer {
public:
    PhiPlacer(const Function& function, const Flow& flow)
        : flow_(flow), frontiers_(flow.graph(), flow.dominators()), assigned_(function.blocks.size()),
          live_(function.blocks.size()), reserve_(min_reserve + static_cast<std::int64_t>(function.quad_count())) {}

    /// The blocks where the variable may need a phi, or nothing if there are too many.
    std::optional<std::vector<BlockId>> place(TempId variable, const References& references) {
        const std::int64_t own_budget = budget_per_reference * references.count;
        std::int64_t budget = own_budget;
        std::vector<BlockId> joins = find_joins(references, budget, [](BlockId) { return true; });
        if (budget < 0) {
            // A variable deep in a nest has a large frontier, but it is often live in only a few blocks.
            const bool knows_liveness = mark_live_blocks(variable, references, 4 * own_budget);
            budget = own_budget + reserve_;
            joins = find_joins(references, budget,
                               [&](BlockId join) { return !knows_liveness || live_[join] == variable; });
            reserve_ = std::clamp<std::int64_t>(budget, 0, reserve_);
        }
        return budget >= 0 ? std::optional(std::move(joins)) : std::nullopt;
    }

private:
    static constexpr std::int64_t budget_per_reference = 6;
    static constexpr std::int64_t min_reserve = 20'000;

    std::vector<BlockId> find_joins(const References& references, std::int64_t& budget,
                                    const std::function<bool(BlockId)>& is_wanted) {
        std::vector<BlockId> joins = frontiers_.iterated(references.assigning_blocks, is_wanted, budget);
        for (const BlockId join : joins) {
            budget -= std::ssize(flow_.predecessors(join));
        }
        return joins;
    }

    /// Walks backward from the uses to the assignments. Returns false if the variable is live in too many blocks.
    bool mark_live_blocks(TempId variable, const References& references, std::int64_t max_blocks) {
        for (const BlockId block : references.assigning_blocks) {
            assigned_[block] = variable;
        }
        std::vector<BlockId> pending(references.reading_blocks.begin(), references.reading_blocks.end());
        while (!pending.empty() && max_blocks > 0) {
            const BlockId block = pending.back();
            pending.pop_back();
            if (std::exchange(live_[block], variable) != variable) {
                --max_blocks;
                std::ranges::copy_if(flow_.predecessors(block), std::back_inserter(pending),
                                     [&](BlockId predecessor) { return assigned_[predecessor] != variable; });
            }
        }
        return pending.empty();
    }

    const Flow& flow_;
    graph::DominanceFrontiers frontiers_;
    IdVector<BlockId, TempId> assigned_; ///< the last variable that was found to be assigned in each block
    IdVector<BlockId, TempId> live_;     ///< the last variable that was found to be live on entry to each block
    std::int64_t reserve_;
};

class SsaBuilder {
public:
    SsaBuilder(Function& function, const Flow& flow)
        : function_(function), flow_(flow), dominators_(flow.dominators()), variables_(function.temps.size()),
          first_candidate_(function.temps.size()), end_times_(function.blocks.size()) {}

    void build() {
        find_variables();
        place_candidates();
        rename();
        complete_phis();
        demote_to_memory(function_, demoted_);
    }

private:
    /// The value that a variable has from that time on, in the walk of the dominator tree.
    struct Version {
        std::size_t time;
        Operand value;
    };

    struct Variable {
        int references = 0;
        BlockId last_assigned{};
        bool needs_renaming = false;
        bool crosses_blocks = false;
        Operand current{};
        std::vector<Version> history{}; ///< only if it crosses blocks
    };

    /// A phi that may be needed. Its result is the temporary `first_candidate_` plus its index.
    struct Candidate {
        TempId variable;
        BlockId block;
        bool is_used = false;
    };

    void note_assignment(TempId temp, BlockId block) {
        Variable& variable = variables_[temp];
        ++variable.references;
        variable.needs_renaming |= static_cast<bool>(variable.last_assigned);
        if (variable.last_assigned != block) {
            assignments_.emplace_back(temp, block);
        }
        variable.last_assigned = block;
    }

    void note_use(Operand value, BlockId block) {
        if (!value.is_temp()) {
            return;
        }
        Variable& variable = variables_[value.temp()];
        ++variable.references;
        if (variable.last_assigned != block) {
            exposed_uses_.emplace_back(value.temp(), block);
            variable.crosses_blocks = true;
            variable.needs_renaming |= !variable.last_assigned || !dominators_.dominates(variable.last_assigned, block);
        }
    }

    /// A temporary with one assignment that dominates its uses is in SSA form as it is.
    void find_variables() {
        for (const TempId parameter : function_.parameters) {
            note_assignment(parameter, entry_block);
        }
        for (const BlockId block : function_.blocks.ids()) {
            const auto use = [&](Operand value) { note_use(value, block); };
            for (const Quad& quad : function_.blocks[block].quads) {
                if (quad.op != Op::Phi) {
                    ir::for_each_use(function_, quad, use);
                }
                if (quad.defined()) {
                    note_assignment(quad.defined(), block);
                }
            }
            for_each_outgoing_input(function_, block, use);
        }
    }

    void place_candidates() {
        const Groups<TempId, BlockId> assigning_blocks(variables_.size(), assignments_);
        const Groups<TempId, BlockId> reading_blocks(variables_.size(), exposed_uses_);
        PhiPlacer placer(function_, flow_);
        std::vector<std::pair<BlockId, TempId>> placed;
        for (const TempId temp : variables_.ids()) {
            Variable& variable = variables_[temp];
            if (!variable.needs_renaming || !variable.crosses_blocks) {
                continue;
            }
            const auto joins = placer.place(temp, {assigning_blocks[temp], reading_blocks[temp], variable.references});
            if (!joins) {
                variable.needs_renaming = false;
                demoted_.push_back(temp);
                continue;
            }
            for (const BlockId join : *joins) {
                candidates_.push_back({temp, join});
                placed.emplace_back(join, function_.temps.add(function_.temps[temp]));
            }
        }
        candidates_in_ = {function_.blocks.size(), placed};
    }

    void set_current(TempId temp, Operand value) {
        variables_[temp].current = value;
        if (variables_[temp].crosses_blocks) {
            variables_[temp].history.push_back({++time_, value});
        }
    }

    void assign(TempId temp, Operand value) {
        undo_log_.emplace_back(temp, variables_[temp].current);
        set_current(temp, value);
    }

    /// What stands for one version of a variable where it is used.
    Operand use_version(TempId temp, Operand value) {
        if (value.is_none()) {
            return Operand::zero(function_.temps[temp].type);
        }
        const std::size_t index = value.temp().index() - first_candidate_;
        if (index < candidates_.size() && !std::exchange(candidates_[index].is_used, true)) {
            incomplete_.push_back(index);
        }
        return value;
    }

    void rename_block(BlockId block) {
        const auto rename_use = [&](Operand& value) {
            if (value.is_temp() && variables_.contains(value.temp()) && variables_[value.temp()].needs_renaming) {
                value = use_version(value.temp(), variables_[value.temp()].current);
            }
        };
        for (const TempId result : candidates_in_[block]) {
            assign(candidates_[result.index() - first_candidate_].variable, result);
        }
        for (Quad& quad : function_.blocks[block].quads) {
            if (quad.op != Op::Phi) {
                ir::for_each_use(function_, quad, rename_use);
            }
            if (const TempId temp = quad.defined(); temp && variables_[temp].needs_renaming) {
                quad.result = function_.temps.add(function_.temps[temp]);
                assign(temp, quad.result);
            }
        }
        for_each_outgoing_input(function_, block, rename_use);
        end_times_[block] = time_;
    }

    void rename() {
        for (const TempId parameter : function_.parameters) {
            set_current(parameter, parameter);
        }
        std::vector<std::size_t> log_sizes; // on entry to each block of the path from the root
        for (const BlockId block : dominators_.preorder()) {
            const auto depth = static_cast<std::size_t>(dominators_.depth(block) - dominators_.depth(entry_block));
            for (; depth < log_sizes.size() && undo_log_.size() > log_sizes[depth]; undo_log_.pop_back()) {
                set_current(undo_log_.back().first, undo_log_.back().second);
            }
            log_sizes.resize(depth);
            log_sizes.push_back(undo_log_.size());
            rename_block(block);
        }
    }

    Operand value_at_end(TempId temp, BlockId block) {
        const std::vector<Version>& history = variables_[temp].history;
        const auto later = std::ranges::upper_bound(history, end_times_[block], {}, &Version::time);
        return use_version(temp, later == history.begin() ? Operand() : (later - 1)->value);
    }

    void complete_phis() {
        std::vector<std::pair<BlockId, Quad>> made;
        while (!incomplete_.empty()) {
            const TempId result(first_candidate_ + incomplete_.back());
            const Candidate candidate = candidates_[incomplete_.back()];
            incomplete_.pop_back();
            std::vector<PhiInput> inputs;
            for (const BlockId predecessor : flow_.predecessors(candidate.block)) {
                inputs.push_back({predecessor, value_at_end(candidate.variable, predecessor)});
            }
            const Offset position = function_.blocks[candidate.block].quads.front().position;
            made.emplace_back(candidate.block, make_phi(function_, result, std::move(inputs), position));
        }
        const Groups<BlockId, Quad> new_phis(function_.blocks.size(), made);
        for (const BlockId block : function_.blocks.ids()) {
            insert_after_phis(function_.blocks[block], new_phis[block]);
        }
    }

    Function& function_;
    const Flow& flow_;
    const graph::Dominators& dominators_;
    IdVector<TempId, Variable> variables_;
    std::vector<std::pair<TempId, BlockId>> assignments_;
    std::vector<std::pair<TempId, BlockId>> exposed_uses_; ///< those before any assignment in the same block
    std::vector<TempId> demoted_;
    std::size_t first_candidate_;
    std::vector<Candidate> candidates_;
    Groups<BlockId, TempId> candidates_in_;
    std::vector<std::size_t> incomplete_;
    std::vector<std::pair<TempId, Operand>> undo_log_;
    std::size_t time_ = 0;
    IdVector<BlockId, std::size_t> end_times_;
};

} // namespace

void construct_ssa(Function& function, const Flow& flow) {
    SsaBuilder(function, flow).build();
    function.is_ssa = true;
}

} // namespace quadc::opt
