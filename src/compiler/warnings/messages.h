// The wording of the warnings.
#pragma once

#include "support/diagnostics.h"

namespace quadc::warnings::messages {

inline constexpr Message unset{"'{}' is read before it has been given a value"};
inline constexpr Message maybe_unset{"'{}' may be read before it has been given a value"};
inline constexpr Message unused{"the variable '{}' is never used"};
inline constexpr Message never_read{"the variable '{}' is given a value, but is never read"};

inline constexpr Message no_return{"'{}' should return a value, but it has no 'return'"};
inline constexpr Message may_not_return{"'{}' should return a value, but it may reach its end without a 'return'"};
inline constexpr Message unreachable{"this statement can never run"};
inline constexpr Message empty_if{"this ';' ends the 'if', so the test controls nothing"};
inline constexpr Message unused_comparison{"the result of this comparison is not used; was an assignment meant?"};
inline constexpr Message no_effect{"this statement has no effect"};

inline constexpr Message chained_comparison{
    "this compares the result of another comparison, which is 0 or 1{}; to test a range, write two comparisons"};
inline constexpr Message zero_divisor{"this divides by zero"};
inline constexpr Message outside_array{"the index {} is outside this array, whose indices are {} to {}"};
inline constexpr Message empty_array{"this array has no elements, so any index is outside it"};

} // namespace quadc::warnings::messages
