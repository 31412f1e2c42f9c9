// A loop whose body never looks at the counter, and does not read what it writes, does the same thing every time.
// It runs once instead. A sum that the body only adds to gains the same each time, so that gain is multiplied.
#include "opt/loops/analysis/trip_count.h"
#include "opt/loops/edit/copies.h"
#include "opt/loops/edit/plans.h"
#include "opt/passes.h"

#include <unordered_set>

namespace quadc::opt {
namespace {

/// The temporaries that hold a phi's value plus something that does not depend on it.
class RunningSum {
public:
    RunningSum(Context& context, const Loop& loop, const Quad& phi)
        : context_(context), loop_(loop), phi_(phi), members_{phi.defined()} {
        for (const BlockId block : loop.blocks()) {
            for (const Quad& quad : context.function.blocks[block].quads) {
                if (quad.defined() && members_used_by(quad) > 0) {
                    members_.insert(quad.defined());
                }
            }
        }
    }

    /// Whether the sum is only ever added to, comes round to its phi, and is seen afterwards only as it then is.
    bool only_grows() const {
        const Operand next = input_from(context_.function, phi_, loop_.latch);
        const auto is_misuse = [&](const Quad& quad) {
            const int count = members_used_by(quad);
            if (count == 0) {
                return false;
            }
            const bool escapes =
                quad.defined() && quad.result != next && context_.usage()[quad.defined()].last_block > loop_.latch;
            return escapes || (quad.defined() != phi_.defined() && !passes_on(quad, count));
        };
        return phi_.type == Type::I32 && has(next) && !any_quad(context_.function, loop_, is_misuse);
    }

private:
    bool has(Operand value) const { return value.is_temp() && members_.contains(value.temp()); }

    int members_used_by(const Quad& quad) const {
        int count = 0;
        ir::for_each_use(context_.function, quad, [&](Operand value) { count += has(value) ? 1 : 0; });
        return count;
    }

    bool passes_on(const Quad& quad, int members_used) const {
        if (quad.op == Op::Phi) {
            return members_used == static_cast<int>(context_.function.phi_inputs(quad).size());
        }
        return members_used == 1 && (quad.op == Op::Add || (quad.op == Op::Sub && has(quad.arg1)));
    }

    Context& context_;
    const Loop& loop_;
    const Quad phi_;
    std::unordered_set<TempId> members_;
};

/// Whether the body sees the counter only in its step and the loop's test.
bool only_counts(Context& context, const Counter& counter, const TripCount& count) {
    return count.tested == counter.next && context.definitions().of(counter.next).arg1 == counter.phi &&
           context.usage()[counter.phi].count == 1 && context.usage()[counter.next.temp()].count == 2;
}

struct Repetition {
    Loop loop;
    Operand trips{};
    std::vector<Quad> sums{}; ///< their phis
};

std::optional<Repetition> find_repetition(Context& context, const Loop& loop) {
    constexpr std::size_t max_phis = 8;
    Function& function = context.function;
    if (!loop.is_shallow() || !leaves_only_at_latch(function, loop) ||
        phi_count(function.blocks[loop.header]) > max_phis) {
        return std::nullopt;
    }
    Evolution evolution(context, loop);
    const auto count = TripCount::of(evolution);
    const auto is_idle = [&](const Counter& counter) { return only_counts(context, counter, *count); };
    if (!count || std::ranges::none_of(evolution.counters(), is_idle)) {
        return std::nullopt;
    }
    Repetition repetition{loop};
    for (const Quad& phi : phis(function.blocks[loop.header])) {
        if (input_from(function, phi, loop.latch) != count->tested) {
            if (!RunningSum(context, loop, phi).only_grows()) {
                return std::nullopt;
            }
            repetition.sums.push_back(phi);
        }
    }
    const LoopEffects effects = context.aliases().effects_of(loop);
    if (effects.does_io || context.aliases().may_overlap(effects.reads, effects.writes) ||
        !count->can_build_repeats()) {
        return std::nullopt;
    }
    Builder builder(function, position_of(function, loop));
    repetition.trips = builder.add(count->build_repeats(builder), constant(1));
    builder.place_at_end(loop.preheader());
    context.program.remark(position_of(function, loop), "loop runs once: each iteration does the same");
    return repetition;
}

void run_once(Function& function, const Repetition& repetition) {
    const Loop& loop = repetition.loop;
    Builder builder(function, position_of(function, loop));
    for (const Quad& phi : repetition.sums) {
        const Operand next = input_from(function, phi, loop.latch);
        const Operand gain = builder.subtract(next, phi.result);
        builder.assign(next.temp(), builder.add(phi.result, builder.multiply(gain, repetition.trips)));
    }
    builder.place_at_end(loop.latch);
    set_jump(function.blocks[loop.latch], latch_exit(function, loop));
}

} // namespace

Change remove_repeated_work(Context& context) {
    return plan_then_edit(context, find_repetition, run_once);
}

} // namespace quadc::opt
