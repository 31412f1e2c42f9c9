// Estimates the time that a loop nest loses to cache misses, for any order of its loops (Dragon book, sections 11.2 and
// 11.5). It only chooses among legal orders, so it may guess.
//
// The *footprint* of some loops is the set of cache lines that they touch. A loop reuses a line from its last iteration
// only if the footprint of the loops inside it fits in the cache. So the model finds the outermost loop for which that
// is so, and counts one miss for each line of that loop's footprint, each time that the loop starts.
#pragma once

#include "opt/loops/analysis/nest.h"

namespace quadc::opt {

class CacheModel {
public:
    /// A loop in an order that is being considered.
    struct Sweep {
        std::size_t depth = 0; ///< of the original loop whose counter it advances
        double trips = 1;
    };

    /// From the outside.
    using Order = std::vector<Sweep>;

    /// Looks at one innermost loop, and the loops around it. The target must have a cache.
    CacheModel(const Nest& nest, std::size_t innermost);

    /// The order that the loops have now, with a guess at their trip counts.
    const Order& order() const { return order_; }
    double iterations() const;

    /// The order in which the outermost loop is cut into strips, and the loop over one strip moves inside the next loop
    /// or inside all of them. If a strip is as long as the loop, this is loop interchange.
    static Order sink(Order order, double width, bool goes_innermost);

    /// The cycles that are lost in one iteration of the innermost loop, by all arrays or by the one with that base.
    double miss_cycles(const Order& order, Operand base = {}) const;

private:
    /// References that move together and lie close to each other, like `a[i - 1][j]` and `a[i + 1][j]`.
    struct Group {
        Operand base;
        double size = 0;             ///< of the array, in bytes
        double start = 0;            ///< of the first reference, in bytes
        std::vector<double> strides; ///< in bytes, for each depth
        std::vector<Interval> reach; ///< how many iterations of each loop its references are from the first
    };

    struct Footprint {
        double lines = 1;
        double run = 1;              ///< how many of the lines are consecutive
        std::int64_t separation = 0; ///< the bytes between two runs are a multiple of this
    };

    double evaluate(const Polynomial& polynomial, std::span<const double> counters) const;
    void add_reference(const Reference& reference);
    static bool join(Group& group, double start);
    double guess_trips(std::size_t depth) const;
    Footprint footprint(const Group& group, std::span<const Sweep> loops) const;
    bool survives(const Group& group, std::span<const Sweep> loops, const ir::CacheLevel& cache) const;
    std::size_t outermost_reuse(const Group& group, std::span<const Sweep> order, const ir::CacheLevel& cache) const;

    const Nest& nest_;
    const ir::MemoryHierarchy& memory_;
    std::vector<std::size_t> path_;
    double symbol_value_;
    std::vector<Group> groups_;
    Order order_;
};

} // namespace quadc::opt
