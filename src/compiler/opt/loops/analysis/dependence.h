// Dependence analysis: whether accesses of different iterations may go to the same element.
#pragma once

#include "opt/loops/analysis/accesses.h"
#include "opt/loops/analysis/trip_count.h"

namespace quadc::opt {

/// Whether an access that steps through an array never reaches a fixed element of it, because it starts beyond the
/// element or stops before it. So in `for (j = k + 1; j < n; j = j + 1)`, `a[j]` is never `a[k]`.
bool never_reaches(Evolution& evolution, const Quad& walking, BlockId block, const Quad& fixed);

/// What an access's index gains in one iteration of each loop.
struct Strides {
    Polynomial outer;
    Polynomial inner;
};

/// An outer loop with one inner loop, which is counted and runs the same range every time.
class Nest {
public:
    /// The questions are about `width` neighbouring iterations of the outer loop.
    Nest(Evolution& outer, Evolution& inner, int width) : outer_(outer), inner_(inner), width_(width) {}

    /// Whether an inner induction variable takes the same values in each outer iteration.
    bool is_shared(TempId phi) const;

    /// Nothing, unless the index is linear in the induction variables. The access is one of the outer loop's.
    std::optional<Strides> strides_of(const Access& access) const;

    /// Interleaving a few outer iterations runs first what comes before the inner loop in each, then the inner loops
    /// in step, and then what comes after. This is the first store whose order with some access that might change.
    /// It adds to `row_lengths` each stride that it took to be at least the inner loop's count.
    const Access* find_dependent_store(const std::vector<Access>& accesses, std::vector<Polynomial>& row_lengths) const;

private:
    bool differ_in_low_bits(const Access& first, const Access& second) const;
    bool keeps_order(const Access& store, const Access& other, std::vector<Polynomial>& row_lengths) const;

    Evolution& outer_;
    Evolution& inner_;
    int width_;
};

} // namespace quadc::opt
