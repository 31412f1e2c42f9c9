// For tests of the order of effects: some declarations, and questions about where a quadruple stands.
#pragma once

#include "compiler/opt/pass_test.h"

namespace quadc::opt::testing {

inline const std::string timer_routines = "extern void $_sysy_starttime(i32)\nextern void $_sysy_stoptime(i32)\n";

/// A function that returns only if its argument is not 0.
inline const std::string wait_function =
    "function i32 @wait(i32 x) { L0: (j, _, _, L1) L1: (j==, x, 0, L1) (ret, x, _, _) }\n";

/// Whether the printed program has both texts, and the first place of one is before the first place of the other.
inline bool comes_before(const Optimised& result, std::string_view first, std::string_view second) {
    const std::size_t place = result.text.find(second);
    return place != std::string::npos && result.text.find(first) < place;
}

} // namespace quadc::opt::testing
