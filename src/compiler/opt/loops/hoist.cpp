// Loop-invariant code motion (LICM): what gives the same value in every iteration is computed once, in the preheader.
// Inner loops go first, so a quadruple moves out of as many loops as it can.
//
// The rewrite is legal when the loop makes no timer call and the quadruple's arguments are computed before the loop. A
// load or a call must read nothing that the loop may write, and a call must neither write nor do input or output. A
// quadruple that may trap or not return must be one that the first iteration reaches in any case, before any input,
// output, or call or inner loop that may not end. A load cannot trap if its index is known to lie inside its array. A
// call that may not return also stays after a division that may trap, including one in a called function.
#include "opt/edit/blocks.h"
#include "opt/loops/analysis/shape.h"
#include "opt/loops/analysis/termination.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

class Hoister {
public:
    Hoister(Context& context, const Loop& loop)
        : context_(context), loop_(loop), aliases_(context.aliases()),
          first_exiting_(first_exiting_block(context.function, loop)) {}

    bool run() {
        std::vector<Quad> hoisted;
        for (const BlockId block : loop_.blocks()) {
            const bool is_own = context_.flow().is_directly_in(loop_, block);
            for (const Quad& quad : context_.function.blocks[block].quads) {
                if (is_own && can_move(quad, block)) {
                    context_.definitions().record(quad, loop_.preheader());
                    hoisted.push_back(quad);
                } else {
                    follows_effect_ = follows_effect_ || context_.is_observable(quad);
                    follows_trap_ = follows_trap_ || may_divide_by_zero(quad);
                }
            }
        }
        if (hoisted.empty()) {
            return false;
        }
        for (const BlockId block : loop_.blocks()) {
            std::erase_if(context_.function.blocks[block].quads, [&](const Quad& quad) {
                return quad.defined() && is_invariant(context_, loop_, quad.defined());
            });
        }
        insert_before_terminator(context_.function.blocks[loop_.preheader()], hoisted);
        context_.program.remark(position_of(context_.function, loop_), "invariant quadruples moved out of the loop: {}",
                                hoisted.size());
        return true;
    }

private:
    bool may_divide_by_zero(const Quad& quad) const {
        return quad.op == Op::Call ? context_.summary_of(quad).may_divide_by_zero
                                   : ir::is_pure(quad.op) && !is_speculable(quad);
    }

    bool can_move(const Quad& quad, BlockId block) {
        if (!quad.defined() || quad.op == Op::Phi || !has_invariant_arguments(context_, loop_, quad)) {
            return false;
        }
        if (is_speculable(quad)) {
            return true;
        }
        if (quad.op == Op::Load) {
            const Location location = aliases_.locate(quad);
            if (!aliases_.is_constant(location.root) && aliases_.may_touch(writes(), location)) {
                return refuse(quad, "the loop may store there");
            }
            return aliases_.never_traps(quad) || runs_before_any_effect(block) ||
                   (surely_runs(context_, loop_, block, first_exiting_) && has_index_in_range(quad)) ||
                   refuse(quad, "the loop may not reach it");
        }
        if (quad.op == Op::Call && !is_repeatable(quad)) {
            return false;
        }
        if (follows_trap_ && context_.is_observable(quad)) {
            return refuse(quad, "it may not return, and a division before it may trap");
        }
        return runs_before_any_effect(block) || refuse(quad, "it might trap before its turn");
    }

    /// Whether the first iteration is sure to reach the current quadruple, with nothing observable on the way.
    bool runs_before_any_effect(BlockId block) {
        if (follows_effect_ || !surely_runs(context_, loop_, block, first_exiting_)) {
            return false;
        }
        if (!unbounded_latch_) {
            unbounded_latch_ = first_unbounded_inner_loop(context_, loop_);
        }
        return !*unbounded_latch_ || block < *unbounded_latch_;
    }

    /// Only a phi's range is used. A quadruple that this pass has moved may have a range that held only in its old
    /// place.
    bool has_index_in_range(const Quad& load) {
        if (!(load.arg1.is_global() || load.arg1.is_local()) || context_.definitions().of(load.arg2).op != Op::Phi) {
            return false;
        }
        const ir::Object& object = object_at(load.arg1, context_.program.module, context_.function);
        return object.element == load.type &&
               context_.ranges().at(load.arg2, loop_.preheader()).is_within(0, object.count - 1);
    }

    bool is_repeatable(const Quad& call) {
        if (context_.summary_of(call).changes_state()) {
            return false;
        }
        Region reads;
        aliases_.add_reads(reads, call);
        return reads.is_empty() || !aliases_.may_overlap(reads, writes()) ||
               refuse(call, "the loop may change what it reads");
    }

    bool refuse(const Quad& quad, std::string_view reason) const {
        const std::string_view kind = quad.op == Op::Load ? "load" : quad.op == Op::Call ? "call" : "division";
        context_.program.missed(quad.position, "{} stays in the loop: {}", kind, reason);
        return false;
    }

    const Region& writes() { return writes_ ? *writes_ : writes_.emplace(aliases_.writes_of(loop_)); }

    Context& context_;
    const Loop& loop_;
    const Aliases aliases_;
    const BlockId first_exiting_;
    std::optional<Region> writes_;
    std::optional<BlockId> unbounded_latch_; ///< found when it is first needed
    bool follows_effect_ = false;            ///< an observable call stays in the loop before the current quadruple
    bool follows_trap_ = false;              ///< the same for a division that may trap
};

} // namespace

Change hoist_invariants(Context& context) {
    Change change = Change::None;
    for (const Loop& loop : context.flow().loops_inside_out()) {
        change |= change_if(loop.is_shallow() && !uses_timers(context, loop) && Hoister(context, loop).run());
    }
    return change;
}

} // namespace quadc::opt
