// Loop interchange and loop tiling (Dragon book, sections 11.10.2 and 11.10.4). Both move an outer loop inside an inner
// one, as sinking.h shows. Interchange does so to walk along the rows of an array in place of its columns. Tiling moves
// only a short strip of the outer loop, whose lines then stay in the cache from one inner iteration to the next.
//
// The rewrite is legal when the nest has only pure calls, all its loops end, both loops leave only at their latches,
// and the inner one runs in every outer iteration with the same trip count. No store may change its order with another
// access to its element (stages.h). Apart from induction variables and sums of integers, no value of one outer
// iteration may be needed before the next one's inner loop ends. Every other recurrence, such as a sum of floats, keeps
// its order. The original nest runs if a condition of the proof fails at run time.
#include "opt/loops/analysis/cache_model.h"
#include "opt/loops/analysis/work.h"
#include "opt/loops/edit/copies.h"
#include "opt/loops/edit/plans.h"
#include "opt/loops/locality/sinking.h"
#include "opt/passes.h"

#include <climits>

namespace quadc::opt {
namespace {

enum class Reordering : std::uint8_t { Interchange, Tiling };

/// A shorter loop gains too little in the cache to repay the new loops.
constexpr int least_reordered_trips = 16;

/// All the arrays of scalar expansion have about this many elements together.
constexpr std::size_t expansion_elements = 1024;
constexpr std::size_t max_expansions = 8;

struct StripChoice {
    std::optional<int> width;
    double saving = 0; ///< cycles, in all
};

/// Estimates the time of the innermost loops that lie in one inner loop.
class ReorderingJudge {
public:
    ReorderingJudge(Nest& nest, const Loop& inner, const ValuePlan& values) : inner_(inner), values_(values) {
        for (std::size_t level = 0; level < nest.levels().size(); ++level) {
            if (const Loop& loop = nest.levels()[level].loop; loop.is_innermost() && inner.contains(loop.header)) {
                // Unroll-and-jam can hide a recurrence in either order.
                Work work = estimate_work(nest, level);
                work.recurrence = 0;
                parts_.push_back({CacheModel(nest, level), work.cycles(nest.context.costs)});
            }
        }
    }

    double now() const {
        return total([](const CacheModel::Order& order) { return order; }, 0);
    }

    /// If `goes_on`, the outer loop moves on through all the loops inside, as later runs of the pass would take it.
    double after(std::optional<int> width, bool goes_on) const {
        const auto reorder = [&](const CacheModel::Order& order) {
            return CacheModel::sink(order, width.value_or(INT_MAX), goes_on);
        };
        return total(reorder, inner_.is_innermost() ? static_cast<double>(values_.array_count()) : 0);
    }

private:
    struct Part {
        CacheModel model;
        double work;
    };

    double total(const std::function<CacheModel::Order(const CacheModel::Order&)>& reorder, double extra_work) const {
        constexpr double cycles_to_start_loop = 16;
        double sum = 0;
        for (const auto& [model, work] : parts_) {
            const CacheModel::Order order = reorder(model.order());
            sum += model.iterations() *
                   (work + extra_work + model.miss_cycles(order) + cycles_to_start_loop / order.back().trips);
        }
        return sum;
    }

    const Loop& inner_;
    const ValuePlan& values_;
    std::vector<Part> parts_;
};

std::optional<StripChoice> choose_strips(Nest& nest, const Loop& inner, const ValuePlan& values, Reordering kind) {
    constexpr double worthwhile = 0.82;
    constexpr double harmless = 1.05;
    const ReorderingJudge judge(nest, inner, values);
    const double now = judge.now();
    const std::size_t arrays = values.array_count();
    StripChoice choice;
    double best = now * worthwhile;
    const auto consider = [&](std::optional<int> width, double cycles) {
        if (cycles < best) {
            best = cycles * 0.98; // of two similar choices, the earlier one stays
            choice = {width, now - cycles};
        }
    };
    if (kind == Reordering::Interchange) {
        const auto width =
            arrays > 0 ? std::optional(static_cast<int>(expansion_elements / std::bit_ceil(arrays))) : std::nullopt;
        const double at_once = judge.after(width, false);
        consider(width, at_once);
        if (!width && at_once <= now * harmless) {
            consider(width, judge.after(width, true));
        }
    } else {
        for (int width = 128; width >= 4; width /= 2) {
            consider(width, judge.after(width, false));
        }
    }
    return choice.saving > 0 ? std::optional(choice) : std::nullopt;
}

/// The number of iterations, if the loop is counted. Adds the conditions under which it is exact and not too small.
std::optional<Affine> require_long_loop(const Nest& nest, std::size_t level, Conditions& conditions) {
    const std::optional<Nest::Extent>& extent = nest.levels()[level].extent;
    if (!extent || !nest.require_extents(nest.levels()[level].path, conditions)) {
        return std::nullopt;
    }
    const Affine stride{extent->stride};
    const bool holds = conditions.require_no_overflow(extent->travel + stride) &&
                       conditions.require_not_negative(extent->travel - stride * (least_reordered_trips - 1));
    return holds ? std::optional(extent->travel + stride) : std::nullopt;
}

Sinking describe_sinking(const Nest& nest, Sinking plan, const Affine& distance, const Conditions& conditions) {
    Function& function = nest.context.function;
    const Nest::Level& outer = nest.levels().front();
    const Offset position = position_of(function, outer.loop);
    Builder builder(function, position);
    plan.trips = builder.make(Op::Div, distance.modulo_word().build(builder), constant(outer.extent->stride));
    for (const InductionVariable& counter : plan.values.outer_counters) {
        plan.steps.push_back(counter.step.build(builder));
    }
    if (!conditions.are_proved()) {
        plan.guards.push_back(conditions.build_guard(builder, position));
    }
    // The conditions imply this one, but later passes learn from it that the new loops are entered.
    if (!plan.trips.is_int()) {
        plan.guards.push_back(make_guard(plan.trips, Relation::Greater, constant(0), position));
    }
    builder.place_at_end(outer.loop.preheader());
    return plan;
}

struct Candidate {
    Stages stages;
    ValuePlan values;
    StripChoice choice;
};

/// The inner loops around which the outer one could be distributed with a gain, the best first.
std::vector<Candidate> find_candidates(Nest& nest, Reordering kind) {
    Context& context = nest.context;
    std::vector<Candidate> candidates;
    for (const Nest::Level& level : nest.levels()) {
        if (level.path.size() != 2 || !Stages::can_run_in_step(nest, level.loop) ||
            !context.runs_every_iteration(nest.levels().front().loop, level.loop.header)) {
            continue;
        }
        const Stages stages(nest, {level.loop});
        const auto values = plan_values(nest, stages);
        // A recursion could exhaust the stack with arrays in each of its frames.
        const std::size_t most = context.program.call_graph.is_recursive(context.id) ? 0 : max_expansions;
        if (const auto choice = values && values->array_count() <= most ? choose_strips(nest, level.loop, *values, kind)
                                                                        : std::nullopt) {
            candidates.push_back({stages, *values, *choice});
        }
    }
    std::ranges::stable_sort(candidates, std::greater(), [](const Candidate& one) { return one.choice.saving; });
    return candidates;
}

std::optional<Sinking> plan_reordering(Context& context, const Loop& outer, Reordering kind) {
    const Function& function = context.function;
    if (outer.is_innermost() || function.blocks[outer.header].is_fallback || !leaves_only_at_latch(function, outer) ||
        !Nest::can_describe(context, outer)) {
        return std::nullopt;
    }
    Nest nest(context, {outer});
    const std::string_view done = kind == Reordering::Interchange ? "interchanged" : "tiled";
    for (const auto& [stages, values, choice] : find_candidates(nest, kind)) {
        const Loop& inner = stages.inner_loops().front();
        Conditions conditions(context, outer.preheader());
        const auto distance = require_long_loop(nest, 0, conditions);
        if (!distance || !require_long_loop(nest, nest.level_of(inner.header), conditions) ||
            !require_termination(nest, conditions)) {
            continue;
        }
        if (const Reference* const store = find_reordered_store(nest, stages, choice.width, conditions)) {
            context.program.missed(store->quad.position, "loops not {}: another iteration may depend on this store",
                                   done);
            continue;
        }
        if (!context.program.may_grow(size_of(function, outer))) {
            return std::nullopt;
        }
        context.program.remark(position_of(function, outer), "loops {}: {} inside the inner loop{}", done,
                               choice.width ? fmt::format("strips of {} iterations of this one now run", *choice.width)
                                            : "this one now runs",
                               conditions.are_proved() ? "" : ", if a run-time test allows it");
        return describe_sinking(nest, {inner, values, choice.width, {}}, *distance, conditions);
    }
    return std::nullopt;
}

template <Reordering kind>
Change reorder_nests(Context& context) {
    const auto plan = [](Context& own, const Loop& outer) { return plan_reordering(own, outer, kind); };
    return context.costs.memory.has_cache() ? plan_then_edit<Sinking>(context, InNest::Inner, plan, sink_outer_loop)
                                            : Change::None;
}

} // namespace

Change interchange_loops(Context& context) {
    return reorder_nests<Reordering::Interchange>(context);
}

Change tile_loops(Context& context) {
    return reorder_nests<Reordering::Tiling>(context);
}

} // namespace quadc::opt
