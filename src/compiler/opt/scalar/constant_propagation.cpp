// Sparse conditional constant propagation (Wegman and Zadeck). Every value is assumed to be constant, and every edge to
// be dead, until shown otherwise. So it finds values that stay constant around loops, and branches that depend on each
// other.
//
// The rewrite is legal when the analysis has reached its fixed point, which it always does, since it has no budget.
// Constants are folded with the interpreter's own arithmetic and compared by their bits. Calls, loads and divisions by
// zero are never constant, so they stay.
#include "ir/evaluate.h"
#include "opt/edit/blocks.h"
#include "opt/edit/builder.h"
#include "opt/passes.h"

#include <utility>

namespace quadc::opt {
namespace {

class ConstantPropagator {
public:
    explicit ConstantPropagator(Context& context)
        : context_(context), function_(context.function), values_(function_.temps.size()),
          is_reached_(function_.blocks.size()), is_taken_(function_.blocks.size()) {
        std::vector<std::pair<TempId, Use>> uses;
        for (const BlockId block : function_.blocks.ids()) {
            for (const Quad& quad : function_.blocks[block].quads) {
                ir::for_each_use(function_, quad, [&](Operand value) {
                    if (value.is_temp()) {
                        uses.push_back({value.temp(), {block, &quad}});
                    }
                });
            }
        }
        uses_ = {function_.temps.size(), uses};
        for (const TempId parameter : function_.parameters) {
            values_[parameter] = parameter;
        }
    }

    void solve() {
        visit_block(entry_block);
        while (!pending_blocks_.empty() || !pending_temps_.empty()) {
            if (pending_temps_.empty()) {
                const BlockId block = pending_blocks_.back();
                pending_blocks_.pop_back();
                visit_block(block);
                continue;
            }
            const TempId temp = pending_temps_.back();
            pending_temps_.pop_back();
            for (const Use& use : uses_[temp]) {
                if (is_reached_[use.block]) {
                    visit(*use.quad, use.block);
                }
            }
        }
    }

    Change rewrite() {
        Change change = Change::None;
        for (const BlockId id : function_.blocks.ids()) {
            Block& block = function_.blocks[id];
            if (!is_reached_[id]) {
                continue;
            }
            if (block.terminator().op == Op::Branch && is_taken_[id][0] != is_taken_[id][1]) {
                context_.program.remark(block.terminator().position, "this test always has the same result");
                set_jump(block, block.targets[is_taken_[id][0] ? 0 : 1]);
                change = Change::Flow;
            }
            const auto is_constant = [&](const Quad& quad) {
                return quad.defined() && !values_[quad.defined()].is_temp();
            };
            change |= change_if(std::erase_if(block.quads, is_constant) > 0);
            for (Quad& quad : block.quads) {
                ir::for_each_use(function_, quad, [&](Operand& value) { value = value_of(value); });
            }
        }
        return change;
    }

private:
    struct Use {
        BlockId block;
        const Quad* quad;
    };

    Operand value_of(Operand operand) const { return operand.is_temp() ? values_[operand.temp()] : operand; }

    void visit_block(BlockId id) {
        const Block& block = function_.blocks[id];
        const bool was_reached = is_reached_[id];
        is_reached_[id] = true;
        for (const Quad& quad : was_reached ? phis(block) : std::span(block.quads)) {
            visit(quad, id);
        }
    }

    void take_edge(BlockId from, std::size_t which) {
        if (!std::exchange(is_taken_[from][which], true)) {
            pending_blocks_.push_back(function_.blocks[from].targets[which]);
        }
    }

    /// Moves a temporary down the lattice, so that it covers this value too.
    void meet(TempId temp, Operand value) {
        const Operand old = values_[temp];
        if (!value.is_none() && value != old && !old.is_temp()) {
            values_[temp] = old.is_none() && !value.is_temp() ? value : temp;
            pending_temps_.push_back(temp);
        }
    }

    void visit(Quad quad, BlockId block) {
        if (quad.op == Op::Phi) {
            for (const PhiInput& input : function_.phi_inputs(quad)) {
                if (is_taken_[input.from][function_.blocks[input.from].targets[0] == block ? 0 : 1]) {
                    meet(quad.defined(), value_of(input.value));
                }
            }
            return;
        }
        // Blocks are visited after their dominators, so every argument has a value by now.
        quad.arg1 = value_of(quad.arg1);
        quad.arg2 = value_of(quad.arg2);
        if (quad.op == Op::Jump) {
            take_edge(block, 0);
        } else if (quad.op == Op::Branch) {
            const std::optional<Operand> holds = ir::fold(quad, quad.arg1, quad.arg2);
            for (const int which : {1, 0}) {
                if (!holds || holds->is_int(1 - which)) {
                    take_edge(block, which);
                }
            }
        } else if (quad.defined()) {
            if (ir::is_commutative(quad.op) && quad.arg1.is_number()) {
                std::swap(quad.arg1, quad.arg2);
            }
            const Operand value = !context_.costs.wraps && overflows(quad) ? Operand() : fold_trivially(quad);
            meet(quad.defined(), value.is_none() ? quad.result : value);
        }
    }

    Context& context_;
    Function& function_;
    Groups<TempId, Use> uses_;
    IdVector<TempId, Operand> values_; ///< the lattice: nothing yet, then a constant, then the temporary itself
    IdVector<BlockId, bool> is_reached_;
    IdVector<BlockId, std::array<bool, 2>> is_taken_;
    std::vector<BlockId> pending_blocks_;
    std::vector<TempId> pending_temps_;
};

} // namespace

Change propagate_constants(Context& context) {
    ConstantPropagator propagator(context);
    propagator.solve();
    return propagator.rewrite();
}

} // namespace quadc::opt
