// Intra-array padding. If the rows of a matrix have 1024 elements, all the elements of a column compete for one or two
// sets of the cache, and a walk down the column always misses. One unused line after each row spreads them over all
// sets.
//
// An index may leave its row, so the element `i` moves to `i + (i >> 10) * 16`, which is right for every index. For an
// index `row * 1024 + column`, that is `row * 1040 + column` if the column lies inside the row. A loop nest uses this
// shorter form if a run-time test shows that it holds in all iterations, and otherwise runs a copy with the general
// form.
//
// The rewrite is legal when the array is a global that is used only as the base of loads and stores of its own type.
#include "opt/loops/analysis/accesses.h"
#include "opt/loops/analysis/nest.h"
#include "opt/loops/edit/copies.h"
#include "opt/memory/object_uses.h"
#include "opt/passes.h"

#include <limits>
#include <set>

namespace quadc::opt {
namespace {

/// The length of a row, which is a power of two, for each array that is to be padded.
using RowLengths = std::map<GlobalId, std::int32_t>;

/// The row of each index, in the accesses that may use the shorter form.
using KnownRows = std::map<std::pair<GlobalId, Operand>, Polynomial>;

struct PaddedNest {
    Loop loop;
    Conditions conditions;
    KnownRows rows{};
};

bool goes_to_padded_array(const Quad& quad, const RowLengths& lengths) {
    return is_access(quad) && quad.arg1.is_global() && lengths.contains(quad.arg1.global());
}

/// Adds the conditions under which a value lies between two limits in all iterations.
bool require_between(Nest& nest, const Reference& reference, const Polynomial& value, Interval limits,
                     Conditions& conditions) {
    const auto expanded = value.substitute([&](TempId temp) { return nest.expand(temp); });
    const auto affine =
        expanded && nest.is_linear_in(*expanded, reference.levels) ? Affine::of(*expanded) : std::nullopt;
    const auto low = affine ? nest.least(*affine) : std::nullopt;
    const auto high = affine ? nest.greatest(*affine) : std::nullopt;
    return low && high && nest.require_extents(reference.levels, conditions) &&
           conditions.require_not_negative(*low - Affine{limits.low}) &&
           conditions.require_not_negative(Affine{limits.high} - *high);
}

/// Splits an index into a row and a column. The limits on the row keep its product with the length from wrapping.
std::optional<Polynomial> find_row(Nest& nest, const Reference& reference, std::int32_t length,
                                   Conditions& conditions) {
    const Linear index = Linear::of(reference.quad.arg2, nest.context.definitions());
    Polynomial row(constant((std::int64_t{index.offset} + length / 2) >> exact_log2(length)));
    for (const Term& term : index.terms()) {
        const std::int64_t rows = (std::int64_t{term.factor} + length / 2) >> exact_log2(length);
        row = row + Polynomial(Operand(term.temp)) * wrapped(rows);
    }
    const std::int64_t most_rows = (1 << 30) / length;
    Conditions trial = conditions;
    // An index with no variable row is more likely to run through the whole array than to stay in one row.
    if (row.is_constant() || !require_between(nest, reference, row, {-most_rows, most_rows}, trial) ||
        !require_between(nest, reference, Polynomial(index) - row * length, {0, length - 1}, trial)) {
        return std::nullopt;
    }
    conditions = trial;
    return row;
}

/// The outermost nests in which some accesses can use the shorter form.
std::vector<PaddedNest> find_padded_nests(Context& context, const RowLengths& lengths) {
    const auto is_padded = [&](const Quad& quad) { return goes_to_padded_array(quad, lengths); };
    std::vector<PaddedNest> nests;
    for (const Loop& loop : context.flow().loops()) {
        if ((!nests.empty() && nests.back().loop.contains(loop.header)) || !Nest::can_describe(context, loop) ||
            !any_quad(context.function, loop, is_padded)) {
            continue;
        }
        Nest nest(context, {loop});
        PaddedNest padded{loop, Conditions(context, loop.preheader())};
        bool knows_inner_loops = true;
        std::set<std::pair<GlobalId, Operand>> unknown;
        for (const Reference& reference : nest.references()) {
            if (is_padded(reference.quad)) {
                const std::pair key(reference.quad.arg1.global(), reference.quad.arg2);
                if (const auto row = find_row(nest, reference, lengths.at(key.first), padded.conditions)) {
                    padded.rows[key] = *row;
                } else {
                    unknown.insert(key);
                    knows_inner_loops = knows_inner_loops && reference.levels.size() == 1;
                }
            }
        }
        std::erase_if(padded.rows, [&](const auto& entry) { return unknown.contains(entry.first); });
        if (knows_inner_loops && !padded.rows.empty()) { // otherwise an inner loop may do better on its own
            nests.push_back(std::move(padded));
        }
    }
    return nests;
}

void pad_accesses(Function& function, BlockId block, const RowLengths& lengths, const KnownRows& rows, int padding) {
    for (Quad quad : std::exchange(function.blocks[block].quads, {})) {
        if (goes_to_padded_array(quad, lengths)) {
            const std::int32_t length = lengths.at(quad.arg1.global());
            const auto known = rows.find({quad.arg1.global(), quad.arg2});
            Builder builder(function, quad.position);
            const Operand row = known != rows.end() ? known->second.build(builder)
                                                    : builder.shift(Op::Shr, quad.arg2, exact_log2(length));
            quad.arg2 = builder.add_multiple(quad.arg2, row, padding);
            std::ranges::copy(builder.take(), std::back_inserter(function.blocks[block].quads));
        }
        function.blocks[block].quads.push_back(quad);
    }
}

void pad_function(Context& context, const RowLengths& lengths, int padding) {
    Function& function = context.function;
    std::vector<PaddedNest> nests = find_padded_nests(context, lengths);
    std::erase_if(nests, [&](const PaddedNest& nest) {
        return !nest.conditions.are_proved() && !context.program.may_grow(size_of(function, nest.loop));
    });
    std::vector<std::pair<Loop, Quad>> guards;
    for (const PaddedNest& nest : nests) {
        if (!nest.conditions.are_proved()) {
            const Offset position = position_of(function, nest.loop);
            Builder builder(function, position);
            guards.emplace_back(nest.loop, nest.conditions.build_guard(builder, position));
            builder.place_at_end(nest.loop.preheader());
        }
    }
    for (const auto& [loop, guard] : guards) {
        mark_as_fallback(function, add_version(function, loop, {&guard, 1}).fallback);
    }
    auto nest = nests.begin();
    for (const BlockId block : function.blocks.ids()) {
        nest += nest != nests.end() && block > nest->loop.latch ? 1 : 0;
        const bool is_inside = nest != nests.end() && nest->loop.contains(block);
        pad_accesses(function, block, lengths, is_inside ? nest->rows : KnownRows(), padding);
    }
    context.settle(Change::Flow);
}

/// What padding gains, or loses, for each array, in cycles times the estimated frequency.
struct PaddingBalance {
    RowLengths lengths;
    std::map<GlobalId, double> gains;
    std::map<GlobalId, Offset> positions;
};

/// Any function but `main` may be called in a loop.
double guess_runs(Context& context, BlockId block) {
    return context.frequencies()[block] * (context.program.runs_once(context.id) ? 1 : 16);
}

/// Finds the innermost loops that walk down a column whose elements fall into so few sets that they cannot stay.
void find_column_walks(Context& context, const std::set<GlobalId>& arrays, PaddingBalance& balance) {
    constexpr std::int64_t least_trips = 16;
    constexpr int most_sets = 16;
    const ir::CacheLevel& cache = context.costs.memory.first;
    for (const Loop& loop : context.flow().loops()) {
        if (!loop.is_innermost() || loop.depth < 2 || context.function.blocks[loop.header].is_fallback) {
            continue;
        }
        Evolution evolution(context, loop);
        for (const Access& access : find_accesses(evolution).value_or(std::vector<Access>())) {
            const std::int64_t step = std::abs(std::int64_t{access.constant_step()});
            if (!access.quad.arg1.is_global() || !arrays.contains(access.quad.arg1.global()) || exact_log2(step) < 0 ||
                step * context.costs.word_size * most_sets < cache.way_size()) {
                continue;
            }
            const GlobalId array = access.quad.arg1.global();
            const auto count = TripCount::of(evolution);
            if ((!count || count->max_trips() >= least_trips) &&
                step * least_trips <= context.program.module.globals[array].count) {
                const auto known = balance.lengths.emplace(array, wrapped(step)).first;
                known->second = std::min(known->second, wrapped(step));
                balance.gains[array] += guess_runs(context, access.block) * cache.miss_penalty / 2;
                balance.positions[array] = access.quad.position;
            }
        }
    }
}

/// An access in the general form takes a few more instructions.
void charge_general_accesses(Context& context, PaddingBalance& balance) {
    constexpr double extra_cycles = 3;
    const std::vector<PaddedNest> nests = find_padded_nests(context, balance.lengths);
    for (const BlockId block : context.function.blocks.ids()) {
        const auto nest = std::ranges::find_if(nests, [&](const PaddedNest& one) { return one.loop.contains(block); });
        for (const Quad& quad : context.function.blocks[block].quads) {
            if (!goes_to_padded_array(quad, balance.lengths)) {
                continue;
            }
            if (quad.type != context.program.module.globals[quad.arg1.global()].element) {
                balance.gains[quad.arg1.global()] = -std::numeric_limits<double>::infinity();
            } else if (nest == nests.end() || !nest->rows.contains({quad.arg1.global(), quad.arg2})) {
                balance.gains[quad.arg1.global()] -= guess_runs(context, block) * extra_cycles;
            }
        }
    }
}

/// Visits the functions that access some of the arrays.
template <typename Arrays, typename Visitor>
void for_each_user(Program& program, const Arrays& arrays, Visitor visit) {
    for (const FunctionId id : program.call_graph.bottom_up()) {
        const auto uses_array = [&](const Quad& quad) {
            return is_access(quad) && quad.arg1.is_global() && arrays.contains(quad.arg1.global());
        };
        if (!arrays.empty() && has_quad(program.module.functions[id], uses_array)) {
            Context context(program, id);
            visit(context);
        }
    }
}

} // namespace

bool pad_rows(Program& program) {
    constexpr std::int64_t max_length = 1 << 27;
    if (!program.costs.memory.has_cache()) {
        return false;
    }
    std::set<GlobalId> arrays = find_large_private_arrays(program);
    std::erase_if(arrays, [&](GlobalId id) { return program.module.globals[id].count > max_length; });
    PaddingBalance balance;
    for_each_user(program, arrays, [&](Context& context) { find_column_walks(context, arrays, balance); });
    for_each_user(program, balance.lengths, [&](Context& context) { charge_general_accesses(context, balance); });
    std::erase_if(balance.lengths, [&](const auto& entry) { return balance.gains[entry.first] <= 0; });

    const int padding = program.costs.memory.line_size / program.costs.word_size;
    for_each_user(program, balance.lengths, [&](Context& context) { pad_function(context, balance.lengths, padding); });
    for (const auto& [array, length] : balance.lengths) {
        ir::Global& global = program.module.globals[array];
        global.count += global.count / length * padding;
        program.remark(balance.positions[array], "rows of '{}' padded from {} to {} elements", global.name, length,
                       length + padding);
    }
    return !balance.lengths.empty();
}

} // namespace quadc::opt
