// Instruction scheduling within a block, to reduce register pressure. An operation moves down toward its first use for
// as long as its arguments are live anyway. That also puts `i + 1` after the last use of `i`, so that the two can share
// a register.
//
// The rewrite is legal when the operation is pure, stays before its uses, and passes no timer call. A division that may
// trap also passes no call that does input or output or may not return.
#include "opt/passes.h"
#include "support/lists.h"

namespace quadc::opt {
namespace {

class BlockOrderer {
public:
    explicit BlockOrderer(Context& context)
        : context_(context), function_(context.function), usage_(context.usage()), facts_(function_.temps.size()) {}

    bool order(BlockId block) {
        block_ = block;
        std::vector<Quad>& quads = function_.blocks[block].quads;
        find_last_uses(quads);
        const std::vector<std::size_t> limits = find_limits(quads);

        // Each quadruple gets the index before which it is to stand. Those with the same one keep their order.
        std::vector<std::pair<std::size_t, std::size_t>> places(quads.size());
        for (std::size_t index = quads.size(); index-- > 0;) {
            const Quad& quad = quads[index];
            const std::size_t place =
                ir::is_pure(quad.op) ? std::min(limits[index], facts_of(quad.defined()).first_use) : index;
            places[index] = {place, index};
            if (quad.op != Op::Phi) {
                for_each_temp(quad, [&](Facts& facts) { facts.first_use = std::min(facts.first_use, place); });
            }
        }
        if (std::ranges::is_sorted(places)) {
            return false;
        }
        std::ranges::sort(places);
        quads = transformed(places, [&](const auto& place) { return quads[place.second]; });
        return true;
    }

private:
    /// What is known of a temporary in one block.
    struct Facts {
        BlockId block{};
        std::size_t first_use = 0;
        std::size_t last_use = 0;
        std::size_t lowest_place = 0; ///< if it is made here for one use: how far it could follow that use
    };

    Facts& facts_of(TempId temp) {
        Facts& facts = facts_[temp];
        if (facts.block != block_) {
            const std::size_t end = function_.blocks[block_].quads.size() - 1;
            facts = {block_, end, outlives_block(temp) ? end : 0};
        }
        return facts;
    }

    bool outlives_block(TempId temp) const {
        const LoopId loop = context_.flow().loop_of(block_);
        return usage_[temp].last_block > block_ ||
               (loop && context_.definitions().block(temp) < context_.flow().loops()[loop].header);
    }

    template <typename Visitor>
    void for_each_temp(const Quad& quad, Visitor visit) {
        ir::for_each_use(function_, quad, [&](Operand value) {
            if (value.is_temp()) {
                visit(facts_of(value.temp()));
            }
        });
    }

    void find_last_uses(const std::vector<Quad>& quads) {
        for (std::size_t index = phi_count(function_.blocks[block_]); index < quads.size(); ++index) {
            for_each_temp(quads[index], [&](Facts& facts) { facts.last_use = std::max(facts.last_use, index); });
        }
    }

    /// For each quadruple, the index of the next one that it must not move across.
    std::vector<std::size_t> find_next_barriers(const std::vector<Quad>& quads) const {
        std::vector<std::size_t> barriers(quads.size());
        std::size_t next_timer = quads.size() - 1;
        std::size_t next_effect = quads.size() - 1;
        for (std::size_t index = quads.size(); index-- > 0;) {
            next_timer = context_.is_timer_barrier(quads[index]) ? index : next_timer;
            next_effect = context_.is_observable(quads[index]) ? index : next_effect;
            barriers[index] = is_speculable(quads[index]) ? next_timer : next_effect;
        }
        return barriers;
    }

    /// How far down each quadruple could go without making any live range longer.
    std::vector<std::size_t> find_limits(const std::vector<Quad>& quads) {
        std::vector<std::size_t> limits = find_next_barriers(quads);
        for (std::size_t index = 0; index < quads.size(); ++index) {
            const Quad& quad = quads[index];
            if (!ir::is_pure(quad.op)) {
                continue;
            }
            for_each_temp(quad, [&](const Facts& facts) {
                const std::size_t limit =
                    facts.last_use > index ? facts.last_use + 1 : std::max(index, facts.lowest_place);
                limits[index] = std::min(limits[index], limit);
            });
            if (usage_[quad.defined()].count == 1) {
                facts_of(quad.defined()).lowest_place = limits[index];
            }
        }
        return limits;
    }

    Context& context_;
    Function& function_;
    const IdVector<TempId, Usage>& usage_;
    IdVector<TempId, Facts> facts_;
    BlockId block_;
};

} // namespace

Change shorten_lives(Context& context) {
    BlockOrderer orderer(context);
    bool has_changed = false;
    for (const BlockId block : context.function.blocks.ids()) {
        has_changed |= orderer.order(block);
    }
    return change_if(has_changed);
}

} // namespace quadc::opt
