// Interval arithmetic on 32-bit integers. Arithmetic wraps, so a result that might overflow may have any value.
#pragma once

#include "opt/vocabulary.h"

#include <optional>

namespace quadc::opt {

struct Interval {
    std::int64_t low = INT32_MIN;
    std::int64_t high = INT32_MAX;

    /// The values of code that is never reached.
    static constexpr Interval nothing() { return {INT32_MAX, INT32_MIN}; }

    bool is_empty() const { return low > high; }
    bool is_single() const { return low == high; }
    bool is_within(std::int64_t least, std::int64_t greatest) const { return least <= low && high <= greatest; }
    std::int64_t magnitude() const { return std::max(-low, high); }
    bool operator==(const Interval&) const = default;
};

/// The number of bits in an integer. Programs have 32; tests use fewer, so that they can try every case.
struct WordSize {
    int bits = 32;

    Interval values() const { return {-(std::int64_t{1} << (bits - 1)), (std::int64_t{1} << (bits - 1)) - 1}; }
};

/// The least interval that contains both.
Interval hull(Interval first, Interval second);
Interval intersection(Interval first, Interval second);

/// Contains every result of an integer operation from Add to ShrLogical.
Interval apply(Op op, Interval left, Interval right, WordSize word = {});

/// For a target whose integers do not wrap. There the limits INT32_MIN and INT32_MAX stand for infinity, and this
/// function makes every limit infinite that is large enough to be confused with them.
Interval unbounded(Interval interval);

/// Like `apply`, for such intervals.
Interval apply_unbounded(Op op, Interval left, Interval right);

/// Contains every value of `left` that stands in the relation to some value of `right`.
Interval narrowed(Interval left, Relation relation, Interval right);

/// Whether the relation holds, if that is the same for all values.
std::optional<bool> decide(Interval left, Relation relation, Interval right);

} // namespace quadc::opt
