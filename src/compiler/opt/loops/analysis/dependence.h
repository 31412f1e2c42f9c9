// Array data dependence (Dragon book, section 11.6): whether two accesses, at least one of them a store, may go to the
// same element. If they may, their order must not change.
//
// In `for (i ...) for (j ...) a[i][j] = a[i - 1][j + 1]`, the load reads what the store wrote one iteration of `i`
// earlier and one iteration of `j` later. The store is the *source* of this dependence and the load is its *sink*. Its
// *distance vector* is (1, -1), and its *direction vector* is (<, >).
#pragma once

#include "opt/loops/analysis/nest.h"

namespace quadc::opt {

/// Limits on a distance: the sink's counter minus the source's.
struct Direction {
    std::optional<std::int64_t> least{};
    std::optional<std::int64_t> greatest{};

    static Direction less() { return {1, std::nullopt}; }
    static Direction equal() { return {0, 0}; }
    static Direction greater() { return {std::nullopt, -1}; }
};

/// From the outermost loop of each reference inwards. Any loops that remain may have any direction. The two references
/// may be in different loops, as when those are to be fused.
using DirectionVector = std::vector<Direction>;

/// False only if there is no dependence with that direction vector whenever the conditions hold. To prove that, it may
/// add to the conditions: that loops do not overflow, that subscripts stay within rows, or that two arrays do not
/// overlap.
bool may_depend(const Nest& nest, const Reference& source, const Reference& sink, const DirectionVector& directions,
                Conditions& conditions);

/// The weak-zero SIV test: whether an access that steps through an array never reaches a fixed element of it, because
/// it starts beyond the element or stops before it. So in `for (j = k + 1; j < n; j = j + 1)`, `a[j]` is never `a[k]`.
///
/// `may_depend` proves that only under a run-time condition, that `k` and `n` are too small to overflow, and only for a
/// counted loop. This test argues instead that an index cannot wrap without leaving its array. So it needs no
/// condition, and serves a pass that makes no second version of the loop.
bool never_reaches(Evolution& evolution, const Quad& walking, BlockId block, const Quad& fixed);

} // namespace quadc::opt
