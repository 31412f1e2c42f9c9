// Replaces each induction variable by its start plus its step times the loop's counter, from the inside outwards.
#include "opt/loops/analysis/nest.h"

namespace quadc::opt {
namespace {

constexpr std::size_t first_counter = std::size_t{1} << 30;

std::size_t level_of_counter(TempId counter) {
    return (counter.index() - first_counter) / 2;
}

bool is_second_counter(TempId counter) {
    return counter.index() % 2 == 1;
}

TempId as_second(TempId temp) {
    return Nest::is_counter(temp) ? Nest::counter(level_of_counter(temp), true) : temp;
}

/// The comparison `x <u limit`, if the value is `x & -(x <u limit)`.
std::optional<Quad> clamp_of(Operand value, const Definitions& definitions) {
    const Quad masked = definitions.of(value);
    for (const auto& [index, mask] : {std::pair(masked.arg1, masked.arg2), std::pair(masked.arg2, masked.arg1)}) {
        if (masked.op == Op::And && definitions.of(mask).op == Op::Neg) {
            const auto test = definitions.with_constant(definitions.of(mask).arg1, Op::Compare);
            if (test && test->relation == Relation::Below && test->arg1 == index && test->arg2.int_value() > 0) {
                return test;
            }
        }
    }
    return std::nullopt;
}

} // namespace

bool Nest::can_describe(Context& context, const Loop& loop) {
    constexpr int max_height = 4;
    constexpr int max_size = 300;
    constexpr int max_references = 64;
    const auto is_impure_call = [&](const Quad& quad) {
        return quad.op == Op::Call && (!context.summary_of(quad).is_pure() || context.is_observable(quad));
    };
    if (loop.height > max_height || size_of(context.function, loop) > max_size ||
        any_quad(context.function, loop, is_impure_call)) {
        return false;
    }
    int references = 0;
    for_each_quad(context.function, loop, [&](const Quad& quad) { references += is_access(quad) ? 1 : 0; });
    return references <= max_references;
}

Nest::Nest(Context& function_context, std::vector<Loop> outermost)
    : context(function_context), outermost_(std::move(outermost)) {
    const Flow& flow = context.flow();
    for (const Loop& outer : outermost_) {
        for (const BlockId block : outer.blocks()) {
            if (flow.is_header(block)) {
                const Loop& loop = flow.loops()[flow.loop_of(block)];
                Level level{loop, block == outer.header ? std::vector<std::size_t>()
                                                        : levels_[level_of(loop.preheader())].path};
                level.path.push_back(levels_.size());
                level.evolution = &evolutions_.emplace_back(context, loop);
                level.count = TripCount::of(*level.evolution);
                levels_.push_back(std::move(level));
                levels_.back().extent = find_extent(levels_.back());
            }
        }
    }
    for (const Loop& outer : outermost_) {
        for (const BlockId block : outer.blocks()) {
            for (const Quad& quad : context.function.blocks[block].quads) {
                if (is_access(quad)) {
                    references_.push_back(describe(quad, block));
                }
            }
        }
    }
}

std::size_t Nest::level_of(BlockId block) const {
    std::size_t level = levels_.size() - 1;
    while (!levels_[level].loop.contains(block)) {
        --level;
    }
    return level;
}

TempId Nest::counter(std::size_t level, bool is_second) {
    return TempId(first_counter + 2 * level + (is_second ? 1 : 0));
}

bool Nest::is_counter(TempId temp) {
    return temp.index() >= first_counter;
}

Polynomial Nest::with_second_counters(const Polynomial& polynomial) {
    return *polynomial.substitute([](TempId temp) { return Polynomial(Operand(as_second(temp))); });
}

Affine Nest::with_second_counters(const Affine& expression) {
    Affine result{expression.offset};
    for (const auto& [temp, factor] : expression.terms) {
        result.terms[as_second(temp)] = factor;
    }
    return result;
}

bool Nest::is_symbol(Operand value) const {
    const BlockId block = context.definitions().block(value);
    return !(value.is_temp() && is_counter(value.temp())) &&
           std::ranges::none_of(outermost_, [&](const Loop& loop) { return loop.contains(block); });
}

Polynomial Nest::expand(Operand value, int depth) {
    constexpr int max_depth = 16;
    constexpr std::size_t max_monomials = 10;
    if (!value.is_temp() || depth == max_depth) {
        return Polynomial(value);
    }
    if (const auto known = expansions_.find(value.temp()); known != expansions_.end()) {
        return known->second;
    }
    const Quad quad = context.definitions().of(value);
    const auto expand_operand = [&](Operand operand, bool is_factor) {
        return is_factor ? expand_factor(operand, depth + 1) : expand(operand, depth + 1);
    };
    const bool is_own_phi = quad.op == Op::Phi && !is_symbol(value);
    const auto result = is_own_phi ? expand_phi(quad, depth + 1) : expand_arithmetic(quad, expand_operand);
    const bool is_small = result && result->monomials().size() <= max_monomials;
    return expansions_[value.temp()] = is_small ? *result : Polynomial(value);
}

/// A symbol such as `n + 1` is not taken apart when it is a factor, since it may be the length of a row.
Polynomial Nest::expand_factor(Operand value, int depth) {
    Polynomial expanded = expand(value, depth);
    const bool is_sum = expanded.monomials().size() + (expanded.offset() != 0 ? 1 : 0) > 1;
    return is_sum && is_symbol(value) ? Polynomial(value) : expanded;
}

std::optional<Polynomial> Nest::expand_phi(const Quad& phi, int depth) {
    const std::size_t level = level_of(context.definitions().block(phi.result));
    const InductionVariable* const variable = levels_[level].evolution->induction_variable(phi.result);
    if (variable == nullptr) {
        return std::nullopt;
    }
    const auto step = variable->step.substitute([&](TempId temp) { return expand_factor(temp, depth); });
    const auto travelled = step ? step->times(Polynomial(Operand(counter(level)))) : std::nullopt;
    return travelled ? std::optional(expand(variable->start, depth) + *travelled) : std::nullopt;
}

bool Nest::is_linear_in(const Polynomial& polynomial, std::span<const std::size_t> path) const {
    const auto is_allowed = [&](TempId temp) {
        return is_counter(temp) ? std::ranges::count(path, level_of_counter(temp)) > 0 : is_symbol(temp);
    };
    return polynomial.all_variables(is_allowed) &&
           std::ranges::all_of(polynomial.monomials(), [](const Polynomial::Monomial& monomial) {
               return std::ranges::count_if(monomial.variables(), is_counter) <= 1;
           });
}

Polynomial Nest::stride_of(const Polynomial& polynomial, std::size_t level) {
    const auto next = [&](TempId temp) { return Polynomial(Operand(temp)) + (temp == counter(level) ? 1 : 0); };
    return *polynomial.substitute(next) - polynomial;
}

Polynomial Nest::at_start(const Polynomial& polynomial) {
    return *polynomial.substitute(
        [](TempId temp) { return is_counter(temp) ? Polynomial() : Polynomial(Operand(temp)); });
}

/// A symbol such as `n * n` is not affine when it is taken apart, so it is then left whole.
std::optional<Affine> Nest::bound_of(Operand value, std::span<const std::size_t> path) {
    const Polynomial expanded = expand(value);
    const auto bound = is_linear_in(expanded, path) ? Affine::of(expanded) : std::nullopt;
    return bound || !is_symbol(value) ? bound : Affine::of(Polynomial(value));
}

std::optional<Nest::Extent> Nest::find_extent(const Level& level) {
    if (!level.count || level.count->is_on_pointer()) {
        return std::nullopt;
    }
    const TripCount& count = *level.count;
    const bool is_inequality = count.relation != Relation::NotEqual;
    const auto tested = bound_of(count.tested, level.path);
    const auto bound = bound_of(count.bound, {level.path.data(), level.path.size() - 1});
    const TempId own_counter = counter(level.path.back());
    if (!tested || !bound || tested->factor_of(own_counter) != count.step || (!is_inequality && count.stride() > 1)) {
        return std::nullopt;
    }
    const Affine origin = *tested - (Affine::variable(own_counter) + Affine{1}) * count.step;
    const Affine travel = (*bound - origin) * count.direction() - Affine{count.is_inclusive() ? 0 : 1};
    return Extent{origin, *bound, travel, count.stride(), is_inequality && count.is_entered()};
}

Reference Nest::describe(const Quad& access, BlockId block) {
    constexpr int max_steps = 8;
    const Definitions& definitions = context.definitions();
    Reference reference{block, access, access.arg1, {}, expand(access.arg2), levels_[level_of(block)].path};
    for (int step = 0; step < max_steps; ++step) {
        const Quad address = definitions.of(reference.base);
        if (address.op != Op::Address || address.type != access.type) {
            break;
        }
        reference.base = address.arg1;
        reference.index = reference.index + expand(address.arg2);
    }
    if (const auto clamp = clamp_of(access.arg2, definitions); clamp && reference.base == access.arg1) {
        reference.index = expand(clamp->arg1);
        reference.clamp = clamp->arg2.int_value();
    }
    reference.root = root_of(reference.base, context.function, definitions);
    reference.is_affine = is_symbol(reference.base) && is_linear_in(reference.index, reference.levels);
    return reference;
}

bool Nest::require_extents(std::span<const std::size_t> path, Conditions& conditions) const {
    // With this margin, the step that takes the tested value past the bound does not wrap either.
    const auto never_overflows = [&](const Affine& value, std::int64_t margin) {
        const auto high = greatest(value + Affine{margin});
        const auto low = least(value - Affine{margin});
        return high && low && conditions.require_no_overflow(*high) && conditions.require_no_overflow(*low);
    };
    return std::ranges::all_of(path, [&](std::size_t level) {
        const std::optional<Extent>& extent = levels_[level].extent;
        if (!extent || !never_overflows(extent->origin, extent->stride) ||
            !never_overflows(extent->bound, extent->stride)) {
            return false;
        }
        const auto shortest = least(extent->travel);
        return extent->is_entered || (shortest && conditions.require_not_negative(*shortest));
    });
}

/// Counters sort after symbols, and those of inner loops after those of outer loops, on which their extents depend.
std::optional<Affine> Nest::greatest(Affine expression) const {
    while (expression.is_small() && !expression.is_constant() && is_counter(expression.terms.rbegin()->first)) {
        const auto [last, factor] = *expression.terms.rbegin();
        const std::optional<Extent>& extent = levels_[level_of_counter(last)].extent;
        if (!extent || !extent->travel.is_small()) {
            return std::nullopt;
        }
        expression.terms.erase(last);
        if (factor > 0 && extent->travel.is_constant()) {
            expression.offset += factor * (std::max<std::int64_t>(extent->travel.offset, 0) / extent->stride);
        } else if (factor > 0) {
            expression.add(is_second_counter(last) ? with_second_counters(extent->travel) : extent->travel,
                           (factor + extent->stride - 1) / extent->stride);
        }
    }
    return expression.is_small() ? std::optional(expression) : std::nullopt;
}

std::optional<Affine> Nest::least(const Affine& expression) const {
    const auto negated = greatest(expression * -1);
    return negated ? std::optional(*negated * -1) : std::nullopt;
}

} // namespace quadc::opt
