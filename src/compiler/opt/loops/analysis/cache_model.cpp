// Where a bound or the length of a row is known only at run time, the arrays are taken to be large.
#include "opt/loops/analysis/cache_model.h"

#include <cmath>
#include <numeric>

namespace quadc::opt {
namespace {

constexpr double long_loop = 1000;

/// An index that is loaded or otherwise unknown is taken to jump by this much in each iteration.
constexpr double irregular_step = 37;
constexpr double irregular_stride = 4 * irregular_step; ///< in bytes

const ir::Object* object_of(const Nest& nest, const Reference& reference) {
    const bool is_known = reference.root.is_global() || reference.root.is_local();
    return is_known ? &object_at(reference.root, nest.context.program.module, nest.context.function) : nullptr;
}

/// In `a[i * n + j]`, `n` is at most about the square root of the array's size. An odd value causes no false conflicts.
double guess_symbol_value(const Nest& nest) {
    double value = long_loop;
    for (const Reference& reference : nest.references()) {
        const ir::Object* const object = object_of(nest, reference);
        for (const Polynomial::Monomial& monomial : reference.index.monomials()) {
            if (const std::size_t degree = monomial.variables().size(); object != nullptr && degree > 1) {
                value = std::min(value, std::pow(static_cast<double>(object->count), 1 / static_cast<double>(degree)));
            }
        }
    }
    return 2 * std::floor(value / 2) + 1;
}

/// The constant in a bound such as `min(rest, 64)`, which ends a loop over one strip.
double constant_limit(Context& context, Operand bound) {
    const Quad quad = context.definitions().of(bound);
    double limit = long_loop;
    if (quad.op == Op::Select) {
        for (const Operand value : context.function.arguments(quad)) {
            limit = value.is_int() && value.int_value() > 1 ? value.int_value() : limit;
        }
    }
    return limit;
}

double product_of_trips(std::span<const CacheModel::Sweep> loops) {
    double product = 1;
    for (const CacheModel::Sweep& loop : loops) {
        product *= loop.trips;
    }
    return product;
}

} // namespace

CacheModel::CacheModel(const Nest& nest, std::size_t innermost)
    : nest_(nest), memory_(nest.context.costs.memory), path_(nest.levels()[innermost].path),
      symbol_value_(guess_symbol_value(nest)) {
    for (const Reference& reference : nest.references()) {
        if (std::ranges::count(path_, reference.levels.back()) > 0) {
            add_reference(reference);
        }
    }
    for (std::size_t depth = 0; depth < path_.size(); ++depth) {
        order_.push_back({depth, guess_trips(depth)});
    }
}

double CacheModel::evaluate(const Polynomial& polynomial, std::span<const double> counters) const {
    const auto value_of = [&](TempId temp) {
        if (nest_.is_symbol(temp)) {
            return symbol_value_;
        }
        double value = 0;
        for (std::size_t depth = 0; depth < path_.size(); ++depth) {
            if (temp == Nest::counter(path_[depth])) {
                return counters[depth];
            }
            if (nest_.levels()[path_[depth]].loop.contains(nest_.context.definitions().block(temp))) {
                value += irregular_step * counters[depth];
            }
        }
        return value;
    };
    double sum = polynomial.offset();
    for (const Polynomial::Monomial& monomial : polynomial.monomials()) {
        double product = monomial.factor;
        for (const TempId temp : monomial.variables()) {
            product *= value_of(temp);
        }
        sum += product;
    }
    return sum;
}

void CacheModel::add_reference(const Reference& reference) {
    constexpr double largest_array = 1 << 30;
    const double element = ir::nominal_size(reference.quad.type);
    const ir::Object* const object = object_of(nest_, reference);
    std::vector<double> counters(path_.size());
    const double start = element * evaluate(reference.index, counters);
    std::vector<double> strides;
    for (double& counter : counters) {
        counter = 1;
        strides.push_back(std::min(std::abs(element * evaluate(reference.index, counters) - start), largest_array));
        counter = 0;
    }
    for (Group& group : groups_) {
        if (group.base == reference.base && group.strides == strides && join(group, start)) {
            return;
        }
    }
    groups_.push_back({reference.base, object != nullptr ? element * static_cast<double>(object->count) : largest_array,
                       start, strides, std::vector<Interval>(path_.size(), {0, 0})});
}

/// Expresses the distance from the group's first reference in iterations of the loops, from the longest stride down.
bool CacheModel::join(Group& group, double start) {
    constexpr double near = 8;
    std::vector<std::size_t> depths(group.strides.size());
    std::iota(depths.begin(), depths.end(), 0);
    std::ranges::stable_sort(depths, std::greater(), [&](std::size_t depth) { return group.strides[depth]; });
    double rest = start - group.start;
    std::vector<Interval> reach = group.reach;
    for (const std::size_t depth : depths) {
        const double iterations = group.strides[depth] > 0 ? std::round(rest / group.strides[depth]) : 0;
        if (std::abs(iterations) > near) {
            return false;
        }
        rest -= iterations * group.strides[depth];
        reach[depth] = hull(reach[depth], {std::llround(iterations), std::llround(iterations)});
    }
    if (std::abs(rest) > 4 * near) {
        return false;
    }
    group.reach = reach;
    return true;
}

/// A loop seldom runs past the end of a row, and never past the end of an array.
double CacheModel::guess_trips(std::size_t depth) const {
    const std::optional<TripCount>& count = nest_.levels()[path_[depth]].count;
    if (const auto trips = count ? count->constant_trips() : std::nullopt) {
        return static_cast<double>(*trips);
    }
    const auto starts_at_row = [&](const Reference& reference) {
        return reference.levels.back() == path_.back() && !reference.index.all_variables(Nest::is_counter);
    };
    const bool walks_whole_array = path_.size() == 1 && std::ranges::none_of(nest_.references(), starts_at_row);
    double trips = walks_whole_array ? long_loop * long_loop : symbol_value_;
    if (count) {
        trips = std::min(trips, static_cast<double>(count->max_trips()));
        trips = walks_whole_array ? trips : std::min(trips, constant_limit(nest_.context, count->bound));
    }
    for (const Group& group : groups_) {
        const double stride = group.strides[depth];
        double room = group.size;
        for (const double other : group.strides) {
            room = other >= 8 * stride && other != irregular_stride ? std::min(room, other) : room;
        }
        trips = stride > 0 && stride != irregular_stride ? std::min(trips, room / stride) : trips;
    }
    return std::max(trips, 1.0);
}

double CacheModel::iterations() const {
    return product_of_trips(order_);
}

CacheModel::Order CacheModel::sink(Order order, double width, bool goes_innermost) {
    const Sweep outer = order.front();
    order.insert(goes_innermost ? order.end() : order.begin() + 2, {outer.depth, std::min(width, outer.trips)});
    if (width >= outer.trips) {
        order.erase(order.begin());
    } else {
        order.front().trips /= width;
    }
    return order;
}

CacheModel::Footprint CacheModel::footprint(const Group& group, std::span<const Sweep> loops) const {
    const double line = memory_.line_size;
    std::vector<std::pair<double, double>> dimensions; // a stride, and how many times it is taken
    for (std::size_t depth = 0; depth < path_.size(); ++depth) {
        double count = 1;
        for (const Sweep& loop : loops) {
            count *= loop.depth == depth ? loop.trips : 1;
        }
        count += static_cast<double>(group.reach[depth].high - group.reach[depth].low);
        if (group.strides[depth] > 0 && count > 1) {
            dimensions.emplace_back(group.strides[depth], count);
        }
    }
    std::ranges::sort(dimensions);
    double run = 4;
    double runs = 1;
    std::int64_t separation = 0;
    for (const auto& [stride, count] : dimensions) {
        if (separation == 0 && stride <= std::max(run, line)) {
            run += stride * (count - 1);
        } else {
            runs *= count;
            separation = std::gcd(separation, std::llround(stride));
        }
    }
    const double lines_in_run = std::ceil(run / line);
    return {std::min(runs * lines_in_run, std::ceil(group.size / line)), lines_in_run, separation};
}

/// Whether the group's lines stay in the cache while those loops run once. Rows whose distance is a multiple of a large
/// power of two use only a few of the sets, so they may evict each other in a cache that is almost empty.
bool CacheModel::survives(const Group& group, std::span<const Sweep> loops, const ir::CacheLevel& cache) const {
    constexpr double usable_share = 0.75;
    const double sets = static_cast<double>(cache.way_size()) / memory_.line_size;
    double all_lines = 0;
    for (const Group& other : groups_) {
        all_lines += footprint(other, loops).lines;
    }
    const Footprint own = footprint(group, loops);
    const double places = static_cast<double>(cache.way_size()) /
                          static_cast<double>(std::gcd(own.separation, std::int64_t{cache.way_size()}));
    const double ways_needed = own.lines / std::min(sets, places * own.run) + (all_lines - own.lines) / sets;
    return all_lines <= usable_share * sets * cache.ways && ways_needed <= cache.ways + 0.25;
}

/// The position of the outermost loop whose iterations find in the cache what the one before has used.
std::size_t CacheModel::outermost_reuse(const Group& group, std::span<const Sweep> order,
                                        const ir::CacheLevel& cache) const {
    std::size_t position = order.size() - 1;
    while (position > 0 && survives(group, order.subspan(position), cache)) {
        --position;
    }
    return position;
}

double CacheModel::miss_cycles(const Order& order, Operand base) const {
    // The whole nest is taken to run several times, so data that fits in a cache is mostly there already.
    constexpr double repetitions = 16;
    constexpr double lines_before_prefetching = 2;
    Order repeated{{path_.size(), repetitions}};
    repeated.insert(repeated.end(), order.begin(), order.end());
    const std::span<const Sweep> loops = repeated;
    double cycles = 0;
    for (const Group& group : groups_) {
        if (!base.is_none() && group.base != base) {
            continue;
        }
        const auto misses_per_iteration = [&](std::size_t position) {
            return footprint(group, loops.subspan(position)).lines / product_of_trips(loops.subspan(position));
        };
        const std::size_t in_first = outermost_reuse(group, loops, memory_.first);
        const std::size_t in_second = std::min(outermost_reuse(group, loops, memory_.second), in_first);
        const double unprefetched =
            std::min(1.0, lines_before_prefetching / footprint(group, loops.subspan(in_first)).run);
        const double from_memory =
            unprefetched * memory_.second.miss_penalty + (1 - unprefetched) * memory_.prefetched_penalty;
        cycles +=
            misses_per_iteration(in_first) * memory_.first.miss_penalty + misses_per_iteration(in_second) * from_memory;
    }
    return cycles;
}

} // namespace quadc::opt
