// What the driver says about a program that is valid in its language, or would be in another.
#pragma once

#include "support/diagnostics.h"

namespace quadc::driver::messages {

inline constexpr Message no_float{"the target {} has no 'float': {}"};
inline constexpr Message no_address_casts{"the target {} cannot cast between a pointer and 'int': {}"};
inline constexpr Message undefined_function{"'{}' is declared but never defined, and the library has no such function"};
inline constexpr Message no_main{"there is no function 'main'"};
inline constexpr Message other_language{"this file parses as {0}; if that is its language, add --lang {0}"};
inline constexpr Message run_time_fault{"{}"};

} // namespace quadc::driver::messages
