// A loop nest as an iteration space with affine array references (Dragon book, sections 11.3 and 11.4).
//
// Each loop has a *counter*, which numbers its iterations from 0. A *symbol* is an integer that is computed before the
// nest. In `for (i = 1; i < n; i = i + 1) a[i * m]`, with the counter t, the index is `t * m + m`, where `m` and `n`
// are symbols, and `0 <= t <= n - 2`. An index is exact modulo 2^32. A bound is exact only under some conditions.
#pragma once

#include "opt/loops/analysis/conditions.h"
#include "opt/loops/analysis/trip_count.h"

#include <deque>

namespace quadc::opt {

/// A load or a store of `base[index]`.
struct Reference {
    BlockId block;
    Quad quad;
    Operand base;
    Operand root; ///< see root_of
    Polynomial index;
    std::vector<std::size_t> levels; ///< the loops around it, from the outside

    /// Whether the base is computed before the nest, and the index is linear in the counters of those loops.
    bool is_affine = false;

    /// If not 0, the index is replaced by 0 unless it is less than this. Scalar promotion makes such accesses.
    std::int32_t clamp = 0;

    bool is_store() const { return quad.op == Op::Store; }
};

class Nest {
public:
    /// The iterations of a counted loop: `0 <= stride * counter <= travel`.
    struct Extent {
        Affine origin; ///< see TripCount
        Affine bound;
        Affine travel;
        std::int32_t stride = 1;
        bool is_entered = false;
    };

    struct Level {
        Loop loop;
        std::vector<std::size_t> path; ///< the loops around it, from the outside, and then itself
        Evolution* evolution = nullptr;
        std::optional<TripCount> count{};
        std::optional<Extent> extent{};
    };

    /// Whether a loop is small enough to be analysed as a nest, and calls only pure functions that surely return.
    static bool can_describe(Context& context, const Loop& loop);

    /// One such loop with all that are inside it, or several that follow each other.
    Nest(Context& function_context, std::vector<Loop> outermost);
    Nest(const Nest&) = delete;
    Nest& operator=(const Nest&) = delete;
    ~Nest() = default;

    Context& context;

    /// In the order of their headers.
    const std::vector<Level>& levels() const { return levels_; }
    std::size_t level_of(BlockId block) const;
    const std::vector<Reference>& references() const { return references_; }

    /// Counters are variables that the function does not have. A dependence test compares two iterations, so it also
    /// needs a second counter for each loop.
    static TempId counter(std::size_t level, bool is_second = false);
    static bool is_counter(TempId temp);
    static Polynomial with_second_counters(const Polynomial& polynomial);
    static Affine with_second_counters(const Affine& expression);

    bool is_symbol(Operand value) const;

    /// An integer in terms of counters, symbols, and values of the nest that cannot be analysed.
    Polynomial expand(Operand value) { return expand(value, 0); }

    /// Whether a polynomial has only symbols and the counters of those loops, and multiplies no two counters.
    bool is_linear_in(const Polynomial& polynomial, std::span<const std::size_t> path) const;

    /// What one iteration of a loop adds to a polynomial that is linear in its counter.
    static Polynomial stride_of(const Polynomial& polynomial, std::size_t level);

    /// The value when all counters are 0.
    static Polynomial at_start(const Polynomial& polynomial);

    /// Adds the conditions under which the extents of those loops are exact, and so the loops end.
    bool require_extents(std::span<const std::size_t> path, Conditions& conditions) const;

    /// Bounds on an expression in all iterations, in terms of symbols. They rest on the extents of the counters.
    std::optional<Affine> greatest(Affine expression) const;
    std::optional<Affine> least(const Affine& expression) const;

private:
    Polynomial expand(Operand value, int depth);
    Polynomial expand_factor(Operand value, int depth);
    std::optional<Polynomial> expand_phi(const Quad& phi, int depth);
    std::optional<Affine> bound_of(Operand value, std::span<const std::size_t> path);
    std::optional<Extent> find_extent(const Level& level);
    Reference describe(const Quad& access, BlockId block);

    std::vector<Loop> outermost_;
    std::deque<Evolution> evolutions_;
    std::vector<Level> levels_;
    std::vector<Reference> references_;
    std::unordered_map<TempId, Polynomial> expansions_;
};

} // namespace quadc::opt
