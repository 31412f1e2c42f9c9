// The tests run from the cheapest to the most exact: ZIV and GCD, strong SIV, and then Fourier-Motzkin elimination.
// What they cannot decide may still be decided at run time, by the range test.
#include "opt/loops/analysis/dependence.h"

#include "opt/loops/analysis/delinearise.h"
#include "opt/loops/analysis/termination.h"

namespace quadc::opt {
namespace {

/// How many iterations of a loop the sink comes after the source.
Affine distance_at(std::size_t depth, const Reference& source, const Reference& sink) {
    return Affine::variable(Nest::counter(sink.levels[depth], true)) -
           Affine::variable(Nest::counter(source.levels[depth]));
}

/// The strong SIV (single index variable) test: the equation `a * distance + c == 0` has just one solution.
bool passes_strong_siv_test(const Affine& equation, const Affine& distance, Direction direction) {
    const std::int64_t factor = equation.factor_of(distance.terms.begin()->first) * distance.terms.begin()->second;
    if (factor == 0 || !(equation - distance * factor).is_constant()) {
        return true;
    }
    const std::int64_t solution = -equation.offset / factor;
    return direction.least.value_or(solution) <= solution && solution <= direction.greatest.value_or(solution);
}

void add_iteration_space(LinearSystem& system, const Nest& nest, const Reference& reference, bool is_second) {
    for (const std::size_t level : reference.levels) {
        const Nest::Extent& extent = *nest.levels()[level].extent;
        const Affine counter = Affine::variable(Nest::counter(level, is_second));
        system.inequalities.push_back(counter);
        system.inequalities.push_back((is_second ? Nest::with_second_counters(extent.travel) : extent.travel) -
                                      counter * extent.stride);
    }
}

bool may_all_be_zero(const Nest& nest, std::vector<Affine> subscripts, const Reference& source, const Reference& sink,
                     const DirectionVector& directions) {
    // For a subscript with no variable, the GCD test is the ZIV (zero index variable) test.
    if (!std::ranges::all_of(subscripts, passes_gcd_test)) {
        return false;
    }
    LinearSystem system{std::move(subscripts)};
    for (std::size_t depth = 0; depth < directions.size(); ++depth) {
        const Affine distance = distance_at(depth, source, sink);
        const Direction& direction = directions[depth];
        if (!std::ranges::all_of(system.equations, [&](const Affine& equation) {
                return passes_strong_siv_test(equation, distance, direction);
            })) {
            return false;
        }
        if (direction.least) {
            system.inequalities.push_back(distance - Affine{*direction.least});
        }
        if (direction.greatest) {
            system.inequalities.push_back(Affine{*direction.greatest} - distance);
        }
    }
    add_iteration_space(system, nest, source, false);
    add_iteration_space(system, nest, sink, true);
    return may_have_solution(std::move(system));
}

/// The range test, which is Banerjee's test with symbolic bounds: a subscript is not zero if its least value is
/// positive. The condition is worth a test at run time only if it compares symbols in a way that is not known to be
/// false.
bool require_positive(const Nest& nest, const Affine& subscript, Conditions& conditions) {
    const auto least = nest.least(subscript);
    if (!least || least->terms.size() != 2 || least->weight() != 2) {
        return false;
    }
    const auto factor = &std::pair<const TempId, std::int64_t>::second;
    const auto greater = *std::ranges::max_element(least->terms, {}, factor);
    const auto lesser = *std::ranges::min_element(least->terms, {}, factor);
    const Relation opposite = least->offset > 0 ? Relation::Less : Relation::LessOrEqual;
    const BlockId before = nest.levels().front().loop.preheader();
    const bool is_false =
        least->offset <= 1 && nest.context.ranges().proves(greater.first, opposite, lesser.first, before);
    return greater.second != lesser.second && !is_false && conditions.require_not_negative(*least - Affine{1});
}

/// Tries the range test on each subscript, and on its negation.
bool require_different(const Nest& nest, const std::vector<Affine>& subscripts, Conditions& conditions) {
    for (const Affine& subscript : subscripts) {
        for (const int sign : {1, -1}) {
            if (Conditions trial = conditions; require_positive(nest, subscript * sign, trial)) {
                conditions = trial;
                return true;
            }
        }
    }
    return false;
}

/// Adds the conditions under which the reference's index and extents describe it exactly.
bool require_exact(const Nest& nest, const Reference& reference, Conditions& conditions) {
    if (!reference.is_affine || !nest.require_extents(reference.levels, conditions)) {
        return false;
    }
    if (reference.clamp == 0) {
        return true;
    }
    const auto index = Affine::of(reference.index);
    const auto low = index ? nest.least(*index) : std::nullopt;
    const auto high = index ? nest.greatest(*index) : std::nullopt;
    return low && high && conditions.require_not_negative(*low) &&
           conditions.require_not_negative(Affine{reference.clamp - 1} - *high);
}

/// All the elements that a reference may touch. Each monomial adds less than 2^26 to the length.
std::optional<ElementRange> range_of(const Nest& nest, const Reference& reference, Conditions& conditions) {
    ElementRange range{reference.base, reference.quad.type, Nest::at_start(reference.index), {}};
    int terms = 0;
    for (const Polynomial::Monomial& monomial : reference.index.monomials()) {
        const std::span<const TempId> variables = monomial.variables();
        if (!Nest::is_counter(variables.back())) {
            continue;
        }
        const std::span<const TempId> symbols = variables.first(variables.size() - 1);
        const auto reach = nest.greatest(Affine::variable(variables.back()) * std::abs(std::int64_t{monomial.factor}));
        if (!reach || ++terms > 16 || !conditions.require_small_product(*reach * 32, symbols)) {
            return std::nullopt;
        }
        Polynomial length = reach->modulo_word();
        for (const TempId symbol : symbols) {
            length = *length.times(Polynomial(Operand(symbol)));
        }
        range.length = range.length + length;
        range.first = monomial.factor < 0 ? range.first - length : range.first;
    }
    return range;
}

} // namespace

bool may_depend(const Nest& nest, const Reference& source, const Reference& sink, const DirectionVector& directions,
                Conditions& conditions) {
    if ((!source.is_store() && !sink.is_store()) || !nest.context.aliases().may_share_object(source.root, sink.root)) {
        return false;
    }
    Conditions exact = conditions;
    if (source.quad.type != sink.quad.type || !require_exact(nest, source, exact) ||
        !require_exact(nest, sink, exact)) {
        return true;
    }
    if (source.base != sink.base) {
        const auto first = range_of(nest, source, exact);
        const auto second = first ? range_of(nest, sink, exact) : std::nullopt;
        if (!second || !exact.require_disjoint(*first, *second)) {
            return true;
        }
        conditions = exact;
        return false;
    }
    // Rows come second, because they need stronger conditions.
    const Polynomial difference = source.index - Nest::with_second_counters(sink.index);
    for (const bool finds_rows : {false, true}) {
        Conditions trial = exact;
        const auto subscripts = delinearise(nest, difference, finds_rows, trial);
        if (subscripts && (!may_all_be_zero(nest, *subscripts, source, sink, directions) ||
                           (finds_rows && require_different(nest, *subscripts, trial)))) {
            conditions = trial;
            return false;
        }
    }
    return true;
}

bool never_reaches(Evolution& evolution, const Quad& walking, BlockId block, const Quad& fixed) {
    constexpr std::int64_t near = 1 << 20;
    const Place moving = evolution.locate(walking);
    const auto step = evolution.is_invariant(moving.base) ? evolution.constant_step_of(moving.index) : std::nullopt;
    if (!step || *step == 0 || *step < -near || *step > near) {
        return false;
    }
    const Place first = evolution.unfold(Place{moving.base, evolution.first_value(moving.index), moving.element});
    const Place target = evolution.unfold(evolution.locate(fixed));
    if (first.base != target.base || first.element != target.element) {
        return false;
    }
    // An index that wraps could come to the element from the other side. It cannot wrap if it travels a short way, or
    // if it is used in every iteration, because it would then leave the array first.
    const auto count = TripCount::of(evolution);
    const std::int32_t stride = std::abs(*step);
    const auto travels_short_way = [&] { return count && count->max_trips() <= (std::int64_t{3} << 30) / stride; };
    if (!evolution.context.runs_every_iteration(evolution.loop, block) && !travels_short_way()) {
        return false;
    }
    const Polynomial ahead = (first.index - target.index) * (*step > 0 ? 1 : -1);
    if (ahead.is_constant() && ahead.offset() > 0 && ahead.offset() < near) {
        return true;
    }
    if (!count || count->is_on_pointer() || count->stride() != 1 || !count->is_exact() ||
        count->relation == Relation::NotEqual) {
        return false;
    }
    // This product wraps too. A loop that stops early may have a span far longer than the array.
    const Polynomial ahead_at_end = ahead + evolution.unfold(*count->span()) * stride;
    return ahead_at_end.is_constant() && ahead_at_end.offset() <= 0 && ahead_at_end.offset() > -near &&
           (travels_short_way() || runs_to_completion(evolution.context, evolution.loop));
}

} // namespace quadc::opt
