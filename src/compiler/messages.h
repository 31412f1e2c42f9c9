// What the compiler says about a program that is valid in its language, or would be in another.
#pragma once

#include "support/diagnostics.h"

namespace quadc::compiler::messages {

inline constexpr Message no_float{"the target {} has no 'float': {}"};
inline constexpr Message no_address_casts{"the target {} cannot cast between a pointer and 'int': {}"};
inline constexpr Message other_language{"this file parses as {0}; if that is its language, add --lang {0}"};

} // namespace quadc::compiler::messages
