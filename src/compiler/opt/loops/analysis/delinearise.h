// Delinearisation: recovers the subscripts of a multidimensional array from a flat index. The dependence test applies
// it to the difference of two indices, so `a[i][j]` and `a[k][l]`, with rows of 100 elements, give `100 * (i - k) + j -
// l`. That is zero only if `i - k` and `j - l` both are, provided that `j - l` lies between -100 and 100.
//
// A program may let an index leave its row, so such bounds are never assumed: they become conditions.
#pragma once

#include "opt/loops/analysis/nest.h"

namespace quadc::opt {

/// Expressions that are all zero if the difference is zero modulo 2^32, given the conditions that this adds. The
/// extents of the counters in the difference must be among the conditions already. Without `finds_rows`, the array is
/// taken to have one dimension.
std::optional<std::vector<Affine>> delinearise(const Nest& nest, const Polynomial& difference, bool finds_rows,
                                               Conditions& conditions);

} // namespace quadc::opt
