// Global code motion (Click, 1995). An operation without effects may stand anywhere on the dominator path from the
// last of its arguments down to the common dominator of its uses. It moves to the block there that runs least often:
// out of loops, and into the one branch that needs it.
#include "opt/edit/blocks.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

class CodeMover {
public:
    explicit CodeMover(Context& context)
        : function_(context.function), flow_(context.flow()), dominators_(context.dominators()),
          frequencies_(context.frequencies()), earliest_(function_.temps.size(), entry_block),
          latest_(function_.temps.size()), chosen_(function_.temps.size()) {}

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

    /// Some block that dominates both: the nearest, unless that is far to seek.
    BlockId common_dominator(BlockId one, BlockId other) const {
        BlockId above = std::min(one, other);
        for (int step = 0; !dominators_.dominates(above, std::max(one, other)); ++step) {
            above = step < max_steps ? dominators_.immediate(above) : entry_block;
        }
        return above;
    }

    void note_use(Operand value, BlockId block) {
        if (value.is_temp()) {
            BlockId& latest = latest_[value.temp()];
            latest = latest ? common_dominator(latest, block) : block;
        }
    }

    /// It stays at home unless another block is clearly better.
    BlockId choose(const Quad& quad, BlockId home) const {
        const BlockId latest = latest_[quad.defined()];
        if (!latest || !ir::is_pure(quad.op)) {
            return home;
        }
        const bool may_stay = dominators_.dominates(home, latest);
        if (latest < earliest_[quad.defined()]) {
            return earliest_[quad.defined()]; // the search for the common dominator was cut short
        }
        BlockId best = may_stay ? home : latest;
        BlockId block = latest;
        for (int step = 0; step < max_steps && block && block >= earliest_[quad.defined()]; ++step) {
            const bool enters_loop = flow_.loop_of(block) && !flow_.loops()[flow_.loop_of(block)].contains(home);
            if (frequencies_[block] < 0.9 * frequencies_[best] && !enters_loop) {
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

    /// What sinks goes to the start of its new block and what rises to the end, all in their old order.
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
    const ir::Dominators& dominators_;
    const IdVector<BlockId, double>& frequencies_;
    IdVector<TempId, BlockId> earliest_;
    IdVector<TempId, BlockId> latest_;
    IdVector<TempId, BlockId> chosen_; ///< for those that move
};

} // namespace

Change move_code(Context& context) {
    return change_if(context.flow().is_reducible() && CodeMover(context).move());
}

} // namespace quadc::opt
