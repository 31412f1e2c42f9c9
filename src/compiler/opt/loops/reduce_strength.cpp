// Strength reduction of induction variables. Accesses that move through an array together share a pointer that takes
// one step in each iteration, so no index need be computed. A product of an induction variable becomes a running sum.
//
// The rewrite is legal when the loop calls no timer, and the index or product has an invariant step modulo 2^32. Where
// addresses have more than 32 bits, the index must also be unable to wrap into its array: either it is used in every
// iteration, or the trip count bounds the distance that it travels. The pointer starts from a base that all its
// accesses share.
#include "opt/loops/analysis/accesses.h"
#include "opt/loops/analysis/trip_count.h"
#include "opt/loops/edit/induction_variables.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

/// Accesses that lie small constant distances from the first of them.
struct Stream {
    std::vector<const Access*> accesses;
    double saving = 0; ///< in one iteration
    bool runs_every_iteration = false;

    const Access& leader() const { return *accesses.front(); }

    /// The leader's place, from a base that all the accesses share. Its own base may lie far outside the array if it
    /// never runs, and a wide address would not wrap back as the sum of the indices does.
    const Place& place() const {
        const auto has_same_base = [&](const Access* access) { return access->place.base == leader().place.base; };
        return std::ranges::all_of(accesses, has_same_base) ? leader().place : leader().unfolded;
    }
};

class PointerMaker {
public:
    PointerMaker(Evolution& evolution, std::vector<Access> accesses)
        : evolution_(evolution), context_(evolution.context), costs_(context_.costs), loop_(evolution.loop),
          accesses_(std::move(accesses)) {}

    /// The streams that are worth a register each. They point into this object.
    std::vector<Stream> choose() {
        std::vector<Stream> streams;
        for (const Access& access : accesses_) {
            if (access.step && !access.step->is_zero()) {
                join(streams, access);
            }
        }
        std::erase_if(streams, [&](const Stream& stream) { return !pays(stream) || !is_safe(stream); });
        std::ranges::stable_sort(streams, std::greater(), &Stream::saving);
        streams.resize(std::min<std::size_t>(streams.size(), costs_.registers / 2));
        return streams;
    }

private:
    void join(std::vector<Stream>& streams, const Access& access) {
        const std::int64_t reach = costs_.largest_immediate / std::max(costs_.word_size, 1) - 16;
        const auto is_near = [&](const Stream& stream) {
            return stream.leader().unfolded.is_beside(access.unfolded) &&
                   std::abs(std::int64_t{stream.leader().offset()} - access.offset()) <= reach;
        };
        const auto found = std::ranges::find_if(streams, is_near);
        Stream& stream = found != streams.end() ? *found : streams.emplace_back();
        stream.accesses.push_back(&access);
        stream.saving =
            std::max(stream.saving, runs_per_iteration(context_, loop_, access.block) * address_cost(access));
        stream.runs_every_iteration |= context_.runs_every_iteration(loop_, access.block);
    }

    /// An index is computed, scaled and added. Where addresses count elements, a global's address is a free offset.
    int address_cost(const Access& access) const {
        const int scaling = costs_.word_size > 0 ? 2 : access.place.base.is_global() ? 0 : 1;
        const bool is_plain = std::abs(std::int64_t{access.constant_step()}) == 1;
        return scaling + static_cast<int>(access.place.index.monomials().size()) - 1 + (is_plain ? 0 : costs_.multiply);
    }

    /// A step costs 1, but unrolling shares a constant one among several iterations.
    bool pays(const Stream& stream) const {
        const bool may_be_shared =
            stream.leader().constant_step() != 0 && !costs_.is_cramped && !has_calls(context_.function, loop_);
        return stream.saving > (may_be_shared ? 0.4 : 1);
    }

    /// An index wraps at 32 bits, and a wide pointer does not. They agree if the index lies in its array in every
    /// iteration, or else if it cannot travel so far as to wrap around and come into the array from the other side.
    bool is_safe(const Stream& stream) {
        const Access& access = stream.leader();
        if (!costs_.has_wide_addresses || stream.runs_every_iteration) {
            return true;
        }
        const std::int64_t step = access.constant_step();
        if (step == 0) {
            return false;
        }
        const std::int64_t elements = std::int64_t{1}
                                      << (is_in_short_array(context_, access.place.base, access.quad.type) ? 29 : 31);
        const Interval first = evolution_.interval_of(evolution_.first_value(stream.place().index));
        const auto [lowest, highest] = std::ranges::minmax(stream.accesses, {}, &Access::offset);
        const std::int64_t least_index = (stream.place().base.is_temp() ? -elements : 0) - highest->offset();
        const std::int64_t greatest_index = elements - lowest->offset();
        const std::int64_t room = (std::int64_t{1} << 32) + (step > 0 ? least_index + access.offset() - first.high
                                                                      : first.low - greatest_index - access.offset());
        return max_trips() - 1 < room / std::abs(step);
    }

    /// An access that moves in every iteration would leave its array, if the loop ran longer than this.
    std::int64_t max_trips() {
        if (max_trips_ == 0) {
            const auto count = TripCount::of(evolution_);
            max_trips_ = count ? count->max_trips() : INT64_MAX;
            for (const Access& access : accesses_) {
                if (access.constant_step() != 0 && is_in_short_array(context_, access.place.base, access.quad.type) &&
                    context_.runs_every_iteration(loop_, access.block)) {
                    max_trips_ = std::min(max_trips_,
                                          (std::int64_t{1} << 29) / std::abs(std::int64_t{access.constant_step()}) + 2);
                }
            }
        }
        return max_trips_;
    }

    Evolution& evolution_;
    Context& context_;
    const ir::Costs& costs_;
    const Loop& loop_;
    const std::vector<Access> accesses_;
    std::int64_t max_trips_ = 0;
};

bool use_pointers(Evolution& evolution) {
    Function& function = evolution.context.function;
    const Loop& loop = evolution.loop;
    PointerMaker maker(evolution, find_accesses(evolution).value_or(std::vector<Access>()));
    std::size_t new_phis = 0;
    for (const Stream& stream : maker.choose()) {
        const Access& leader = stream.leader();
        const Type element = leader.quad.type;
        Builder before(function, leader.quad.position);
        const Operand start =
            before.address(element, stream.place().base, evolution.first_value(stream.place().index).build(before));
        const Operand step = leader.step->build(before);
        before.place_at_end(loop.preheader());
        const TempId pointer = add_induction_variable(function, loop, start, step, element, leader.quad.position).phi;
        ++new_phis;
        for (const Access* access : stream.accesses) {
            Quad& quad =
                function.blocks[access->block].quads[access->index + (access->block == loop.header ? new_phis : 0)];
            quad.arg1 = pointer;
            quad.arg2 = constant(std::int64_t{access->offset()} - leader.offset());
        }
        evolution.context.program.remark(leader.quad.position,
                                         "index replaced by a pointer that steps through the array");
    }
    return new_phis > 0;
}

/// Replaces the first few products that step evenly and cost more than a step would.
bool use_sums(Evolution& evolution) {
    Context& context = evolution.context;
    const Loop& loop = evolution.loop;
    std::vector<std::pair<Quad, BlockId>> products;
    for (const BlockId block : loop.blocks()) {
        for (const Quad& quad : context.function.blocks[block].quads) {
            if (quad.op == Op::Mul && quad.type == Type::I32 && context.flow().is_directly_in(loop, block) &&
                static_cast<int>(products.size()) < context.costs.registers / 6 &&
                cost_of(quad, context.costs) * runs_per_iteration(context, loop, block) > 1 &&
                evolution.step_of(evolution.expand(quad.result))) {
                products.emplace_back(quad, block);
            }
        }
    }
    for (const auto& [product, block] : products) {
        const Polynomial value = evolution.expand(product.result);
        Builder before(context.function, product.position);
        const Operand start = evolution.first_value(value).build(before);
        const Operand step = evolution.step_of(value)->build(before);
        before.place_at_end(loop.preheader());
        const TempId sum =
            add_induction_variable(context.function, loop, start, step, Type::Void, product.position).phi;
        set_copy(*std::ranges::find(context.function.blocks[block].quads, product.defined(), &Quad::defined), sum);
        context.program.remark(product.position, "multiplication replaced by a running sum");
    }
    return !products.empty();
}

Change reduce_each_loop(Context& context, int max_height, bool (*reduce)(Evolution&)) {
    Change change = Change::None;
    for (const Loop& loop : context.flow().loops()) {
        if (loop.height <= max_height && !uses_timers(context, loop)) {
            Evolution evolution(context, loop);
            change |= change_if(!evolution.induction_variables().empty() && reduce(evolution));
        }
    }
    return change;
}

} // namespace

Change reduce_indices(Context& context) {
    return reduce_each_loop(context, 1, use_pointers);
}

Change reduce_products(Context& context) {
    // The start of a row is worth a register across the loop that walks it, if there are many registers.
    return reduce_each_loop(context, context.costs.registers >= 16 ? 2 : 1, use_sums);
}

} // namespace quadc::opt
