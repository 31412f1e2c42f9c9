// The algorithm of Cytron, Ferrante, Rosen, Wegman and Zadeck: a phi at each block of a variable's iterated dominance
// frontier, then renaming along the dominator tree. A phi gets its inputs only once something is seen to use it,
// which prunes the form without liveness analysis.
#include "opt/edit/ssa.h"

#include "opt/edit/blocks.h"

#include <utility>

namespace quadc::opt {
namespace {

class SsaBuilder {
public:
    SsaBuilder(Function& function, const Flow& flow, const ir::Dominators& dominators)
        : function_(function), flow_(flow), dominators_(dominators), variables_(function.temps.size()),
          first_candidate_(function.temps.size()), end_times_(function.blocks.size()) {}

    void build() {
        find_variables();
        place_candidates();
        rename();
        complete_phis();
    }

private:
    /// From that time on in the walk of the dominator tree, a variable had that value.
    struct Version {
        std::size_t time;
        Operand value;
    };

    struct Variable {
        int assignments = 0;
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
        variable.needs_renaming |= ++variable.assignments > 1;
        if (variable.last_assigned != block) {
            assignments_.emplace_back(temp, block);
        }
        variable.last_assigned = block;
    }

    void note_use(Operand value, BlockId block) {
        if (value.is_temp() && variables_[value.temp()].last_assigned != block) {
            Variable& variable = variables_[value.temp()];
            variable.crosses_blocks = true;
            variable.needs_renaming |= !variable.last_assigned || !dominators_.dominates(variable.last_assigned, block);
        }
    }

    /// Calls `visit` on the phi inputs that are read at the end of a block.
    template <typename Visitor>
    void for_each_outgoing(BlockId block, Visitor visit) {
        for (const BlockId successor : function_.blocks[block].successors()) {
            for (const Quad& phi : phis(function_.blocks[successor])) {
                visit(input_from(function_, phi, block));
            }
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
            for_each_outgoing(block, use);
        }
    }

    Groups<BlockId, BlockId> dominance_frontiers() const {
        std::vector<std::pair<BlockId, BlockId>> pairs;
        IdVector<BlockId, BlockId> last_join(function_.blocks.size());
        for (const BlockId join : function_.blocks.ids()) {
            for (BlockId runner : flow_.predecessors(join)) {
                for (; runner != dominators_.immediate(join) && last_join[runner] != join;
                     runner = dominators_.immediate(runner)) {
                    last_join[runner] = join;
                    pairs.emplace_back(runner, join);
                }
            }
        }
        return {function_.blocks.size(), pairs};
    }

    void place_candidates() {
        const Groups<BlockId, BlockId> frontiers = dominance_frontiers();
        const Groups<TempId, BlockId> assigning_blocks(variables_.size(), assignments_);
        IdVector<BlockId, TempId> last_placed(function_.blocks.size());
        std::vector<std::pair<BlockId, TempId>> placed;
        std::vector<BlockId> pending;
        for (const TempId temp : variables_.ids()) {
            if (variables_[temp].needs_renaming && variables_[temp].crosses_blocks) {
                pending.assign(assigning_blocks[temp].begin(), assigning_blocks[temp].end());
            }
            while (!pending.empty()) {
                const BlockId block = pending.back();
                pending.pop_back();
                for (const BlockId join : frontiers[block]) {
                    if (std::exchange(last_placed[join], temp) != temp) {
                        candidates_.push_back({temp, join});
                        placed.emplace_back(join, function_.temps.add(function_.temps[temp]));
                        pending.push_back(join);
                    }
                }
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
        for_each_outgoing(block, rename_use);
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
    const ir::Dominators& dominators_;
    IdVector<TempId, Variable> variables_;
    std::vector<std::pair<TempId, BlockId>> assignments_;
    std::size_t first_candidate_;
    std::vector<Candidate> candidates_;
    Groups<BlockId, TempId> candidates_in_;
    std::vector<std::size_t> incomplete_;
    std::vector<std::pair<TempId, Operand>> undo_log_;
    std::size_t time_ = 0;
    IdVector<BlockId, std::size_t> end_times_;
};

} // namespace

void construct_ssa(Function& function, const Flow& flow, const ir::Dominators& dominators) {
    SsaBuilder(function, flow, dominators).build();
    function.is_ssa = true;
}

} // namespace quadc::opt
