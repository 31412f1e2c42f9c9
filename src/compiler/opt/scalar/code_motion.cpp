// Global code motion (Click, 1995). An operation may stand in any block on the dominator path from the last of its
// arguments down to the common dominator of its uses. It moves to the block on that path that runs least often: out of
// loops, and into the one branch that needs it.
//
// The rewrite is legal when the operation is pure, its arguments dominate the new place, the new place dominates its
// uses, and no timer call can run between the old place and the new. A division that may trap only moves down, and not
// across a call that does input or output or may not return. Frequencies only choose among the legal places.
#include "opt/analysis/barriers.h"
#include "opt/edit/blocks.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

class CodeMover {
public:
    explicit CodeMover(Context& context)
        : function_(context.function), flow_(context.flow()), dominators_(context.dominators()),
          frequencies_(context.frequencies()), definitions_(context.definitions()),
          timers_(context, &Summary::uses_timers), effects_(context, &Summary::is_observable),
          earliest_(function_.temps.size(), entry_block), latest_(function_.temps.size()),
          chosen_(function_.temps.size()) {}

    bool move() {
        schedule_early();
        if (!schedule_late()) {
            return false;
        }
        place();
        return true;
    }

private:
    /// No walk in the dominator tree is longer, which keeps the time linear.
    static constexpr int max_steps = 64;

    void schedule_early() {
        for (const BlockId block : function_.blocks.ids()) {
            for (const Quad& quad : function_.blocks[block].quads) {
                if (!quad.defined()) {
                    continue;
                }
                BlockId& earliest = earliest_[quad.defined()];
                earliest = is_speculable(quad) ? entry_block : block;
                if (is_speculable(quad)) {
                    ir::for_each_use(function_, quad, [&](Operand value) {
                        earliest = value.is_temp() ? std::max(earliest, earliest_[value.temp()]) : earliest;
                    });
                }
            }
        }
    }

    /// A block that dominates two uses of a value: the nearest, unless the search takes too long. Each use either has
    /// moved above the block that defines the value or is dominated by it, so the first of the three always serves.
    BlockId common_dominator(BlockId one, BlockId other, BlockId home) const {
        BlockId above = std::min(one, other);
        for (int step = 0; !dominators_.dominates(above, std::max(one, other)); ++step) {
            if (step == max_steps) {
                return std::min({one, other, home});
            }
            above = dominators_.immediate(above);
        }
        return above;
    }

    void note_use(Operand value, BlockId block) {
        if (value.is_temp()) {
            BlockId& latest = latest_[value.temp()];
            latest = latest ? common_dominator(latest, block, definitions_.block(value)) : block;
        }
    }

    /// Whether the move would take the quadruple across a call that it must stay on one side of.
    bool crosses_barrier(const Quad& quad, BlockId home, BlockId block) const {
        const auto crosses = [&](const Barriers& barriers) {
            const int arrival = block > home ? barriers.at_start(block) : barriers.at_end(block);
            return block != home && arrival != barriers.at_definition(quad.defined());
        };
        return crosses(timers_) || (!is_speculable(quad) && crosses(effects_));
    }

    /// The quadruple stays in its own block, unless a use has moved above that or another block is clearly better.
    BlockId choose(const Quad& quad, BlockId home) const {
        const BlockId latest = latest_[quad.defined()];
        if (!latest || !ir::is_pure(quad.op)) {
            return home;
        }
        BlockId best = dominators_.dominates(home, latest) ? home : latest;
        BlockId block = latest;
        for (int step = 0; step < max_steps && block && block >= earliest_[quad.defined()]; ++step) {
            const bool enters_loop = flow_.loop_of(block) && !flow_.loops()[flow_.loop_of(block)].contains(home);
            if (frequencies_[block] < 0.9 * frequencies_[best] && !enters_loop && !crosses_barrier(quad, home, block)) {
                best = block;
            }
            block = dominators_.immediate(block);
        }
        return best;
    }

    /// Goes backward, so that each quadruple is placed after all that use it. Returns whether any is to move.
    bool schedule_late() {
        for (const Block& block : function_.blocks) {
            for (const Quad& phi : phis(block)) {
                for (const PhiInput& input : function_.phi_inputs(phi)) {
                    note_use(input.value, input.from);
                }
            }
        }
        bool moves_any = false;
        for (std::size_t index = function_.blocks.size(); index-- > 0;) {
            const BlockId home(index);
            const std::vector<Quad>& quads = function_.blocks[home].quads;
            for (auto quad = quads.rbegin(); quad != quads.rend() && quad->op != Op::Phi; ++quad) {
                const BlockId block = quad->defined() ? choose(*quad, home) : home;
                if (block != home) {
                    chosen_[quad->defined()] = block;
                    moves_any = true;
                }
                ir::for_each_use(function_, *quad, [&](Operand value) { note_use(value, block); });
            }
        }
        return moves_any;
    }

    /// A quadruple that moves down goes to the start of its new block, and one that moves up goes to the end.
    void place() {
        std::vector<std::pair<BlockId, Quad>> sinking;
        std::vector<std::pair<BlockId, Quad>> rising;
        for (const BlockId home : function_.blocks.ids()) {
            std::erase_if(function_.blocks[home].quads, [&](const Quad& quad) {
                const BlockId block = quad.defined() ? chosen_[quad.defined()] : BlockId();
                if (block) {
                    (block > home ? sinking : rising).emplace_back(block, quad);
                }
                return static_cast<bool>(block);
            });
        }
        const Groups<BlockId, Quad> firsts(function_.blocks.size(), sinking);
        const Groups<BlockId, Quad> lasts(function_.blocks.size(), rising);
        for (const BlockId block : function_.blocks.ids()) {
            insert_after_phis(function_.blocks[block], firsts[block]);
            insert_before_terminator(function_.blocks[block], lasts[block]);
        }
    }

    Function& function_;
    const Flow& flow_;
    const graph::Dominators& dominators_;
    const IdVector<BlockId, double>& frequencies_;
    const Definitions& definitions_;
    const Barriers timers_;
    const Barriers effects_;
    IdVector<TempId, BlockId> earliest_;
    IdVector<TempId, BlockId> latest_;
    IdVector<TempId, BlockId> chosen_; ///< for those that move
};

} // namespace

Change move_code(Context& context) {
    return change_if(context.flow().is_reducible() && CodeMover(context).move());
}

} // namespace quadc::opt
