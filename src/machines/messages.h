// What quadc says about a program that compiles but cannot be run to its end.
#pragma once

#include "support/diagnostics.h"

namespace quadc::machines::messages {

inline constexpr Message undefined_function{"'{}' is declared but never defined, and the library has no such function"};
inline constexpr Message no_main{"there is no function 'main'"};
inline constexpr Message run_time_fault{"{}"};

} // namespace quadc::machines::messages
