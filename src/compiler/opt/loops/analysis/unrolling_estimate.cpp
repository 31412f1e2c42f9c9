// Constant propagation along one iteration at a time. Where a branch is undecided, both ways are followed.
#include "opt/loops/analysis/unrolling_estimate.h"

#include "ir/evaluate.h"
#include "opt/edit/builder.h"

#include <unordered_map>

namespace quadc::opt {
namespace {

class UnrollingEstimator {
public:
    UnrollingEstimator(Context& context, const Loop& loop)
        : context_(context), function_(context.function), loop_(loop) {}

    std::optional<UnrollingEstimate> run(std::size_t max_trips, int max_size) {
        for (BlockId from = loop_.preheader(); result_.iterations.size() < max_trips; from = loop_.latch) {
            start_iteration(from);
            for (const BlockId block : loop_.blocks()) {
                if (block == loop_.header || is_reached(block)) {
                    visit(block);
                }
            }
            if (result_.size > max_size || !has_decided_exit_) {
                break;
            }
            if (!is_taken({loop_.latch, loop_.header})) {
                return std::move(result_);
            }
        }
        return std::nullopt;
    }

private:
    /// The number that the value is in this iteration, or else the value itself.
    Operand known(Operand value) const {
        const auto found = value.is_temp() ? numbers_.find(value.temp()) : numbers_.end();
        return found == numbers_.end() ? value : found->second;
    }

    void start_iteration(BlockId from) {
        std::unordered_map<TempId, Operand> carried;
        for (const Quad& phi : phis(function_.blocks[loop_.header])) {
            if (const Operand value = known(input_from(function_, phi, from)); value.is_number()) {
                carried[phi.defined()] = value;
            }
        }
        numbers_ = std::move(carried);
        taken_.assign(loop_.latch.index() - loop_.header.index() + 1, {});
        has_decided_exit_ = false;
        result_.iterations.emplace_back();
    }

    bool is_taken(Edge edge) const {
        const auto [first, second] = taken_[edge.from.index() - loop_.header.index()];
        return first == edge.to || second == edge.to;
    }

    bool is_reached(BlockId block) const {
        return std::ranges::any_of(context_.flow().predecessors(block), [&](BlockId from) {
            return is_taken({from, block});
        });
    }

    void visit(BlockId block) {
        const Block& code = function_.blocks[block];
        taken_[block.index() - loop_.header.index()] = code.targets;
        for (Quad quad : code.quads) {
            if (quad.op == Op::Phi) {
                note(quad, context_.flow().is_header(block) ? Operand() : merge(quad, block));
                continue;
            }
            const bool had_constant_index = quad.arg2.is_int();
            quad.arg1 = known(quad.arg1);
            quad.arg2 = known(quad.arg2);
            if (ir::is_commutative(quad.op) && quad.arg1.is_number()) {
                std::swap(quad.arg1, quad.arg2);
            }
            const Operand value = quad.op == Op::Branch ? decide_branch(quad, block) : evaluate(quad);
            note(quad, value);
            if (!value.is_none() || (quad.op == Op::Address && quad.arg2.is_int())) {
                result_.saved += cost_of(quad, context_.costs);
            } else if (quad.op != Op::Jump) {
                ++result_.size;
                result_.cost += cost_of(quad, context_.costs);
                result_.local_places +=
                    is_access(quad) && quad.arg1.is_local() && quad.arg2.is_int() && !had_constant_index ? 1 : 0;
            }
        }
    }

    void note(const Quad& quad, Operand value) {
        if (quad.defined() && value.is_number()) {
            numbers_[quad.defined()] = value;
        }
    }

    Operand merge(const Quad& phi, BlockId block) const {
        Operand merged;
        for (const PhiInput& input : function_.phi_inputs(phi)) {
            if (is_taken({input.from, block})) {
                if (!merged.is_none() && merged != known(input.value)) {
                    return {};
                }
                merged = known(input.value);
            }
        }
        return merged;
    }

    Operand evaluate(const Quad& quad) const {
        if (quad.op == Op::Select && quad.arg1.is_int()) {
            return known(function_.arguments(quad)[quad.arg1.is_int(0) ? 1 : 0]);
        }
        if (quad.op != Op::Load || !quad.arg2.is_int() || !quad.arg1.is_global()) {
            return fold_trivially(quad);
        }
        const ir::Global& global = context_.program.module.globals[quad.arg1.global()];
        const bool is_known = global.is_constant && global.element == quad.type && quad.arg2.bits() < global.count;
        return is_known ? initial_value(global, quad.arg2.bits()) : Operand();
    }

    Operand decide_branch(const Quad& branch, BlockId block) {
        const auto outcome = ir::fold(branch, branch.arg1, branch.arg2);
        if (!outcome) {
            return {};
        }
        const std::array<BlockId, 2>& targets = function_.blocks[block].targets;
        const BlockId target = targets[outcome->is_int(1) ? 0 : 1];
        taken_[block.index() - loop_.header.index()] = {target};
        result_.iterations.back().push_back({block, target});
        has_decided_exit_ |= !loop_.contains(targets[0]) || !loop_.contains(targets[1]);
        return *outcome;
    }

    Context& context_;
    const Function& function_;
    const Loop& loop_;
    std::unordered_map<TempId, Operand> numbers_;
    std::vector<std::array<BlockId, 2>> taken_; ///< where each of the loop's blocks may go in this iteration
    bool has_decided_exit_ = false;
    UnrollingEstimate result_;
};

} // namespace

std::optional<UnrollingEstimate> estimate_unrolling(Context& context, const Loop& loop, std::size_t max_trips,
                                                    int max_size) {
    return UnrollingEstimator(context, loop).run(max_trips, max_size);
}

} // namespace quadc::opt
