// The strides of the dimensions are guessed from the factors in the index. A wrong guess gives conditions that fail,
// and never a wrong answer.
#include "opt/loops/analysis/delinearise.h"

namespace quadc::opt {
namespace {

/// The index grows by `stride` times the product of `symbols` when the subscript grows by 1. Each dimension's stride is
/// a multiple of that of the one before it, and the first has the stride 1.
struct Dimension {
    std::int64_t stride = 1;
    std::vector<TempId> symbols{};
    Affine subscript{};
};

/// For `i * n * m + j * n + k`, the strides are 1, `n` and `n * m`.
std::vector<Dimension> guess_symbolic_strides(const Polynomial& difference) {
    std::vector<std::vector<TempId>> products;
    for (const Polynomial::Monomial& monomial : difference.monomials()) {
        const std::span<const TempId> variables = monomial.variables();
        if (Nest::is_counter(variables.back())) {
            products.emplace_back(variables.begin(), variables.end() - 1);
        }
    }
    std::ranges::stable_sort(products, {}, &std::vector<TempId>::size);
    std::vector<Dimension> dimensions(1);
    for (const std::vector<TempId>& product : products) {
        if (product.size() == dimensions.back().symbols.size() + 1 &&
            std::ranges::includes(product, dimensions.back().symbols)) {
            dimensions.push_back({1, product});
        }
    }
    return dimensions;
}

std::vector<TempId> quotient_of(std::span<const TempId> product, std::span<const TempId> divisor) {
    std::vector<TempId> rest;
    std::ranges::set_difference(product, divisor, std::back_inserter(rest));
    return rest;
}

/// Gives each monomial to the last dimension whose stride divides it.
bool split_by_symbols(const Polynomial& difference, std::vector<Dimension>& dimensions) {
    dimensions.front().subscript.offset = difference.offset();
    for (const Polynomial::Monomial& monomial : difference.monomials()) {
        auto dimension = dimensions.rbegin();
        while (!std::ranges::includes(monomial.variables(), dimension->symbols)) {
            ++dimension;
        }
        const std::vector<TempId> rest = quotient_of(monomial.variables(), dimension->symbols);
        if (rest.size() > 1) {
            return false;
        }
        dimension->subscript.add(rest.empty() ? Affine{1} : Affine::variable(rest.front()), monomial.factor);
    }
    return true;
}

/// A small factor, as in `a[2 * i]`, is more likely a step than the length of a row.
std::vector<Dimension> guess_constant_strides(const Affine& difference) {
    constexpr std::int64_t shortest_row = 4;
    std::vector<std::int64_t> factors;
    for (const auto& [temp, factor] : difference.terms) {
        factors.push_back(std::abs(factor));
    }
    std::ranges::sort(factors);
    std::vector<Dimension> dimensions(1);
    for (const std::int64_t factor : factors) {
        if (factor >= shortest_row * dimensions.back().stride && factor % dimensions.back().stride == 0) {
            dimensions.push_back({factor});
        }
    }
    return dimensions;
}

/// Writes each number with the strides as its place values. Rounding to the nearest makes 99 into 100 - 1.
std::vector<Dimension> split_by_constants(const Affine& difference) {
    std::vector<Dimension> dimensions = guess_constant_strides(difference);
    const auto spread = [&](const Affine& unit, std::int64_t number) {
        for (auto dimension = dimensions.rbegin(); dimension != dimensions.rend(); ++dimension) {
            const std::int64_t half = (dimension->stride - 1) / 2;
            const std::int64_t digit = (number + (number < 0 ? -half : half)) / dimension->stride;
            dimension->subscript.add(unit, digit);
            number -= digit * dimension->stride;
        }
    };
    spread(Affine{1}, difference.offset);
    for (const auto& [temp, factor] : difference.terms) {
        spread(Affine::variable(temp), factor);
    }
    return dimensions;
}

/// The magnitude of a subscript is less than the length of its dimension.
bool require_inside_row(const Affine& high, const Affine& low, const Dimension& dimension, const Dimension& next,
                        Conditions& conditions) {
    const std::vector<TempId> symbols = quotient_of(next.symbols, dimension.symbols);
    const Affine last =
        (symbols.empty() ? Affine{next.stride / dimension.stride} : Affine::variable(symbols.front())) - Affine{1};
    return conditions.require_not_negative(last - high) && conditions.require_not_negative(last + low);
}

/// The magnitude of the whole difference is less than 2^32, so it is zero if it is zero modulo 2^32.
bool require_no_wrap(const Affine& high, const Affine& low, const Dimension& last, Conditions& conditions) {
    if (last.symbols.empty()) {
        return last.stride <= INT32_MAX / 4 && conditions.require_no_overflow(high * last.stride) &&
               conditions.require_no_overflow(low * last.stride);
    }
    // The subscript need not change its sign. A margin of some rows saves a second test for that case.
    const Affine margin{64};
    return conditions.require_small_product(margin + high, last.symbols) &&
           conditions.require_small_product(margin - low, last.symbols);
}

} // namespace

std::optional<std::vector<Affine>> delinearise(const Nest& nest, const Polynomial& difference, bool finds_rows,
                                               Conditions& conditions) {
    std::vector<Dimension> dimensions = finds_rows ? guess_symbolic_strides(difference) : std::vector<Dimension>(1);
    if (!split_by_symbols(difference, dimensions)) {
        return std::nullopt;
    }
    if (finds_rows && dimensions.size() == 1) {
        dimensions = split_by_constants(dimensions.front().subscript);
    }
    std::vector<Affine> subscripts;
    for (std::size_t index = 0; index < dimensions.size(); ++index) {
        const Dimension& dimension = dimensions[index];
        const auto high = nest.greatest(dimension.subscript);
        const auto low = nest.least(dimension.subscript);
        const bool is_last = index + 1 == dimensions.size();
        if (!high || !low ||
            !(is_last ? require_no_wrap(*high, *low, dimension, conditions)
                      : require_inside_row(*high, *low, dimension, dimensions[index + 1], conditions))) {
            return std::nullopt;
        }
        subscripts.push_back(dimension.subscript);
    }
    return subscripts;
}

} // namespace quadc::opt
