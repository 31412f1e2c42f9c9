// Loop fusion (Dragon book, section 11.10.2): two loops that follow each other become one, so that the second finds its
// data in the cache or in registers. If the second needs results of later iterations of the first, it runs a few
// iterations behind. The first loop's first iterations and the second's last ones then run on their own.
//
// The rewrite is legal when the loops have only pure calls, all loops in them end, both leave only at their latches,
// and their trip counts differ by a constant. Only operations that cannot trap may lie between them, and neither these
// nor the second loop may use a value of the first. No dependence may lead from the first loop to an iteration of the
// second that would now run earlier. The original loops run if a condition fails, or if the program would skip the
// second.
#include "opt/loops/analysis/cache_model.h"
#include "opt/loops/analysis/stages.h"
#include "opt/loops/analysis/vector_fit.h"
#include "opt/loops/analysis/work.h"
#include "opt/loops/edit/copies.h"
#include "opt/passes.h"

#include <set>

namespace quadc::opt {
namespace {

constexpr int max_lag = 3;

struct Fusion {
    Loop first;
    Loop second;
    std::vector<Quad> between{}; ///< in order; a branch among them holds if control goes on to the second loop
    int lag = 0;                 ///< the iterations by which the second loop runs behind
    int surplus = 0;             ///< the first loop's trip count minus the second's
    std::vector<Quad> guards{};

    /// The second loop's induction variables that will stay a fixed distance from one of the first loop's.
    struct Follower {
        TempId phi;
        TempId leader;
        Operand distance;
    };
    std::vector<Follower> followers{};
};

bool uses_value_of(Context& context, const Loop& loop, const Quad& quad) {
    return !has_invariant_arguments(context, loop, quad);
}

/// Follows the path from the first loop's exit to the second loop. A phi on the way becomes a copy.
std::optional<std::vector<Quad>> find_code_between(Context& context, const Loop& first, const Loop& second) {
    constexpr std::size_t max_quads = 24;
    const Function& function = context.function;
    std::vector<Quad> between;
    for (Edge edge{first.latch, latch_exit(function, first)}; edge.to != second.header;) {
        const Block& block = function.blocks[edge.to];
        const auto leads_on = [&](BlockId next) {
            return next > edge.to && next <= second.header && context.dominators().dominates(next, second.header);
        };
        const bool is_negated = block.successor_count() == 2 && !leads_on(block.targets[0]);
        const BlockId next = block.targets[is_negated ? 1 : 0];
        if (!next || next <= edge.to || next > second.header || between.size() + block.quads.size() > max_quads) {
            return std::nullopt;
        }
        for (Quad quad : block.quads) {
            if (quad.op == Op::Phi) {
                set_copy(quad, input_from(function, quad, edge.from));
            } else if (quad.op == Op::Branch && is_negated) {
                quad.relation = ir::negated(quad.relation);
            }
            if (quad.op != Op::Jump) {
                between.push_back(quad);
            }
        }
        edge = {edge.to, next};
    }
    const auto can_move = [&](const Quad& quad) {
        return (quad.op == Op::Branch ? quad.type == Type::I32 : is_speculable(quad)) &&
               !uses_value_of(context, first, quad);
    };
    return std::ranges::all_of(between, can_move) ? std::optional(between) : std::nullopt;
}

/// Whether some reference of the first loop walks through the same array in the same way.
bool is_used_by_first(const Nest& nest, const Reference& reference, bool must_be_same_element) {
    return std::ranges::any_of(nest.references(), [&](const Reference& earlier) {
        const auto has_same_stride = [&](std::size_t one, std::size_t other) {
            return Nest::stride_of(earlier.index, one) == Nest::stride_of(reference.index, other);
        };
        return earlier.levels.front() == 0 && earlier.base == reference.base && earlier.is_affine &&
               reference.is_affine && std::ranges::equal(earlier.levels, reference.levels, has_same_stride) &&
               (!must_be_same_element || Nest::at_start(earlier.index) == Nest::at_start(reference.index));
    });
}

/// The share of the two loops' time that fusion saves.
double estimate_fusion(Nest& nest, const Fusion& fusion) {
    const ir::Costs& costs = nest.context.costs;
    double total = 0;
    double saved = 0;
    std::vector<Work> works;
    for (std::size_t level = 0; level < nest.levels().size(); ++level) {
        if (!nest.levels()[level].loop.is_innermost()) {
            continue;
        }
        const CacheModel model(nest, level);
        works.push_back(estimate_work(nest, level));
        total += model.iterations() * (works.back().cycles(costs) + model.miss_cycles(model.order()));
        // After fusion, the lines need only survive a few iterations.
        CacheModel::Order nearby = model.order();
        nearby.front().trips = 1 + fusion.lag;
        std::set<Operand> bases;
        for (const Reference& reference : nest.references()) {
            if (reference.levels.back() == level && reference.levels.front() != 0 &&
                is_used_by_first(nest, reference, false) && bases.insert(reference.base).second) {
                const double now = model.miss_cycles(model.order(), reference.base);
                saved += model.iterations() *
                         (nearby.size() == 1 ? now : std::max(0.0, now - model.miss_cycles(nearby, reference.base)));
            }
        }
        if (level == 1 && fusion.first.is_innermost() && fusion.second.is_innermost()) {
            const auto is_forwarded = [&](const Reference& load) {
                return !load.is_store() && load.levels.front() != 0 && is_used_by_first(nest, load, true);
            };
            Work both = works[0] + works[1];
            both.accesses -= static_cast<double>(std::ranges::count_if(nest.references(), is_forwarded));
            saved += model.iterations() * (works[0].cycles(costs) + works[1].cycles(costs) - both.cycles(costs));
        }
    }
    return saved / total;
}

/// The first store whose order with another access would change. If there is none, the conditions are added.
const Reference* find_fusion_preventing_store(const Nest& nest, int lag, Conditions& conditions) {
    for (const Reference& source : nest.references()) {
        for (const Reference& sink : nest.references()) {
            if (source.levels.front() == 0 && sink.levels.front() != 0 &&
                may_depend(nest, source, sink, {{std::nullopt, -lag - 1}}, conditions)) {
                return source.is_store() ? &source : &sink;
            }
        }
    }
    return nullptr;
}

/// Finds the smallest lag that is legal. An innermost loop would need too many registers for the values in between.
bool choose_lag(Nest& nest, Fusion& fusion, Conditions& conditions) {
    const bool is_innermost = fusion.first.is_innermost() || fusion.second.is_innermost();
    const Reference* store = nullptr;
    for (fusion.lag = std::max(fusion.surplus, 0); fusion.lag <= (is_innermost ? 0 : max_lag); ++fusion.lag) {
        Conditions trial = conditions;
        store = find_fusion_preventing_store(nest, fusion.lag, trial);
        if (store == nullptr && trial.require_not_negative(nest.levels().front().extent->travel - Affine{fusion.lag})) {
            conditions = trial;
            return true;
        }
    }
    if (store != nullptr) {
        nest.context.program.missed(store->quad.position,
                                    "loops not fused: an earlier iteration of the other loop may depend on this store");
    }
    return false;
}

/// Fusion of innermost loops must leave enough registers.
bool is_small_enough(Context& context, const Loop& first, const Loop& second) {
    const int size = size_of(context.function, first) + size_of(context.function, second);
    return size <= (first.is_innermost() ? 2 * context.costs.registers : 160);
}

/// A loop that suits vectors would lose them beside one that does not.
bool spoils_vectors(Context& context, const Loop& first, const Loop& second) {
    return suits_vectors(context, first) != suits_vectors(context, second);
}

std::optional<Fusion> find_neighbours(Context& context, const Loop& first, const Loop& second) {
    const Function& function = context.function;
    const auto is_suitable = [&](const Loop& loop) {
        return !function.blocks[loop.header].is_fallback && leaves_only_at_latch(function, loop) &&
               Nest::can_describe(context, loop);
    };
    const auto between = first.height == second.height && leaves_only_at_latch(function, first)
                             ? find_code_between(context, first, second)
                             : std::nullopt;
    if (!between || !is_small_enough(context, first, second) || !is_suitable(first) || !is_suitable(second) ||
        spoils_vectors(context, first, second) ||
        any_quad(function, second, [&](const Quad& quad) { return uses_value_of(context, first, quad); })) {
        return std::nullopt;
    }
    return Fusion{first, second, *between};
}

/// The code between the loops is copied in front of them, where the conditions may need its values.
void add_fusion_guards(Function& function, Fusion& fusion, const Conditions& conditions) {
    for (const Quad& quad : fusion.between) {
        if (quad.op == Op::Branch) {
            fusion.guards.push_back(quad);
        }
    }
    std::erase_if(fusion.between, [](const Quad& quad) { return quad.op == Op::Branch; });
    if (!conditions.are_proved()) {
        const Offset position = position_of(function, fusion.first);
        Builder builder(function, position);
        fusion.guards.push_back(conditions.build_guard(builder, position));
        std::ranges::copy(builder.take(), std::back_inserter(fusion.between));
    }
}

/// With one induction variable for both bodies, later passes can compare their indices.
void find_followers(const Evolution& first, const Evolution& second, Fusion& fusion) {
    Builder builder(first.context.function, position_of(first.context.function, fusion.first));
    for (const InductionVariable& variable : second.induction_variables()) {
        const auto leader = std::ranges::find_if(first.induction_variables(), [&](const InductionVariable& other) {
            return other.step == variable.step && other.element == Type::Void && variable.element == Type::Void;
        });
        if (leader != first.induction_variables().end()) {
            const Polynomial distance =
                Polynomial(variable.start) - Polynomial(leader->start) - variable.step * fusion.lag;
            fusion.followers.push_back({variable.phi, leader->phi, distance.build(builder)});
        }
    }
    std::ranges::copy(builder.take(), std::back_inserter(fusion.between));
}

std::optional<Fusion> plan_fusion(Context& context, const Loop& first, const Loop& second) {
    constexpr double least_share = 0.1;
    auto fusion = find_neighbours(context, first, second);
    if (!fusion) {
        return std::nullopt;
    }
    Nest nest(context, {first, second});
    const Nest::Level& one = nest.levels().front();
    const Nest::Level& other = nest.levels()[nest.level_of(second.header)];
    if (!one.extent || !other.extent || one.extent->stride != 1 || other.extent->stride != 1) {
        return std::nullopt;
    }
    const Affine surplus = one.extent->travel - other.extent->travel;
    if (!surplus.is_constant() || std::abs(surplus.offset) > max_lag || estimate_fusion(nest, *fusion) < least_share) {
        return std::nullopt;
    }
    fusion->surplus = static_cast<int>(surplus.offset);
    Conditions conditions(context, first.preheader());
    const int size = size_of(context.function, first) + size_of(context.function, second);
    if (!nest.require_extents(one.path, conditions) || !nest.require_extents(other.path, conditions) ||
        !require_termination(nest, conditions) || !choose_lag(nest, *fusion, conditions) ||
        estimate_fusion(nest, *fusion) < least_share || !context.program.may_grow(2 * size)) {
        return std::nullopt;
    }
    context.program.remark(position_of(context.function, second), "loop fused with the one before it{}",
                           fusion->lag > 0 ? fmt::format(", which runs ahead by {}", fusion->lag) : "");
    add_fusion_guards(context.function, *fusion, conditions);
    find_followers(*one.evolution, *other.evolution, *fusion);
    return fusion;
}

std::vector<Operand> start_values(const Function& function, const Loop& loop) {
    std::vector<Operand> values;
    for (const Quad& phi : phis(function.blocks[loop.header])) {
        values.push_back(input_from(function, phi, loop.preheader()));
    }
    return values;
}

/// A copy of a loop that is entered from `from`, which must be a block that only jumps.
BlockCopies enter_copy(Function& function, const Loop& loop, BlockId from, std::span<const Operand> values) {
    const BlockCopies copy = copy_blocks(function, loop.blocks());
    set_jump(function.blocks[from], copy[loop.header]);
    add_inputs(function, {from, copy[loop.header]}, values);
    return copy;
}

void move_phis(Function& function, const Fusion& fusion, BlockId from, BlockId to) {
    Builder builder(function, position_of(function, fusion.second));
    for (const Quad& phi : take_phis(function.blocks[from])) {
        const auto follower = std::ranges::find(fusion.followers, phi.defined(), &Fusion::Follower::phi);
        if (follower != fusion.followers.end()) {
            builder.assign(follower->phi, builder.add(follower->leader, follower->distance));
        } else {
            insert_after_phis(function.blocks[to], {&phi, 1});
        }
    }
    builder.place_at_start(from);
}

void fuse_as_planned(Function& function, const Fusion& fusion) {
    const Loop& first = fusion.first;
    const Loop& second = fusion.second;
    const Offset position = position_of(function, first);
    const BlockId entry = add_jump_block(function, entry_block, position);
    BlockId before = entry;
    std::vector<Operand> values = start_values(function, first);
    if (fusion.lag > 0) {
        const BlockCopies ahead = enter_copy(function, first, entry, values);
        before = add_jump_block(function, entry_block, position);
        limit_iterations(function, entry, {ahead[first.latch], ahead[first.header]}, fusion.lag, before);
        mark_as_fallback(function, ahead);
        values = next_values(function, first);
    }
    const BlockCopies one = enter_copy(function, first, before, values);
    const BlockCopies other = copy_blocks(function, second.blocks());
    const Edge back{other[second.latch], one[first.header]};
    rename_predecessor(function, {one[first.latch], back.to}, back.from);
    add_inputs(function, {before, other[second.header]}, start_values(function, second));
    move_phis(function, fusion, other[second.header], back.to);

    // The first loop's test ends the fused loop.
    const BlockId after = add_jump_block(function, latch_exit(function, second), position);
    function.blocks[back.from].terminator() = function.blocks[first.latch].terminator();
    const bool repeats_if_true = function.blocks[first.latch].targets[0] == first.header;
    function.blocks[back.from].targets = {repeats_if_true ? back.to : after, repeats_if_true ? after : back.to};
    set_jump(function.blocks[one[first.latch]], other[second.header]);
    if (fusion.lag > fusion.surplus) {
        mark_as_fallback(function, enter_copy(function, second, after, next_values(function, second)));
    } else {
        copy_inputs(function, {second.latch, latch_exit(function, second)}, after);
    }

    for (const Quad& quad : fusion.between) {
        const Quad moved = function.clone(quad, function);
        insert_before_terminator(function.blocks[first.preheader()], {&moved, 1});
    }
    guard_entry(function, first.preheader(), fusion.guards, {entry, first.header});
    mark_as_fallback(function, first);
    mark_as_fallback(function, second);
}

} // namespace

Change fuse_loops(Context& context) {
    const Flow& flow = context.flow();
    std::vector<Fusion> fusions;
    IdVector<LoopId, LoopId> last_child(flow.loops().size());
    LoopId last_outermost;
    for (const LoopId id : flow.loops().ids()) {
        const Loop& second = flow.loops()[id];
        const LoopId previous = std::exchange(second.parent ? last_child[second.parent] : last_outermost, id);
        if (!previous || !context.costs.memory.has_cache() ||
            (!fusions.empty() && flow.loops()[previous].header <= fusions.back().second.latch)) {
            continue;
        }
        if (auto fusion = plan_fusion(context, flow.loops()[previous], second)) {
            fusions.push_back(std::move(*fusion));
        }
    }
    for (const Fusion& fusion : fusions) {
        fuse_as_planned(context.function, fusion);
    }
    return change_if(!fusions.empty(), Change::Flow);
}

} // namespace quadc::opt
