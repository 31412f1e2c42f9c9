// Loop-invariant code motion: what gives the same value in every iteration is computed once, in the preheader.
// Inner loops go first, so a quadruple climbs as far as it can. One that might trap moves only if the loop would
// have run it anyway.
#include "opt/edit/blocks.h"
#include "opt/loops/analysis/shape.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

class Hoister {
public:
    Hoister(Context& context, const Loop& loop)
        : context_(context), loop_(loop), aliases_(context.aliases()),
          first_exiting_(first_exiting_block(context.function, loop)) {}

    bool run() {
        for (const BlockId block : loop_.blocks()) {
            const bool is_own = context_.flow().is_directly_in(loop_, block);
            std::vector<Quad>& quads = context_.function.blocks[block].quads;
            std::vector<Quad> staying;
            for (const Quad& quad : quads) {
                if (is_own && can_move(quad, block)) {
                    context_.definitions().record(quad, loop_.preheader());
                    hoisted_.push_back(quad);
                } else {
                    follows_io_ = follows_io_ || context_.is_observable(quad);
                    staying.push_back(quad);
                }
            }
            quads = std::move(staying);
        }
        if (hoisted_.empty()) {
            return false;
        }
        insert_before_terminator(context_.function.blocks[loop_.preheader()], hoisted_);
        context_.program.remark(position_of(context_.function, loop_), "invariant quadruples moved out of the loop: {}",
                                hoisted_.size());
        return true;
    }

private:
    bool can_move(const Quad& quad, BlockId block) {
        if (!quad.defined() || quad.op == Op::Phi || !has_invariant_arguments(context_, loop_, quad)) {
            return false;
        }
        if (is_speculable(quad)) {
            return true;
        }
        const bool is_sure = surely_runs(context_, loop_, block, first_exiting_);
        if (quad.op == Op::Load) {
            const Location location = aliases_.locate(quad);
            if (!aliases_.is_constant(location.root) && aliases_.may_touch(writes(), location)) {
                return refuse(quad, "the loop may store there");
            }
            return is_sure || aliases_.is_inside_object(location) || refuse(quad, "the loop may not reach it");
        }
        if (quad.op == Op::Call && !is_repeatable(quad)) {
            return false;
        }
        // A division by zero must not come before output that the program would have printed first.
        return (is_sure && !follows_io_) || refuse(quad, "it might trap before its turn");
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

    const Region& writes() { return writes_ ? *writes_ : writes_.emplace(aliases_.effects_of(loop_).writes); }

    Context& context_;
    const Loop& loop_;
    const Aliases aliases_;
    const BlockId first_exiting_;
    std::optional<Region> writes_;
    bool follows_io_ = false;
    std::vector<Quad> hoisted_;
};

} // namespace

Change hoist_invariants(Context& context) {
    Change change = Change::None;
    for (const Loop& loop : context.flow().loops_inside_out()) {
        change |= change_if(loop.is_shallow() && Hoister(context, loop).run());
    }
    return change;
}

} // namespace quadc::opt
